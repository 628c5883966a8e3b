import { gte, lte, type SQL, sql } from 'drizzle-orm'
import { records } from '@/db/schema'
import type { ExecutionKey } from '@/lib/domain/recorder'
import { toText } from '@/lib/values/json'
import { ALIGNED_TURNS_PER_PAGE, rangesOfTurns } from '@/lib/viewing/alignment'
import {
  describeDifference,
  type DifferingMove,
  type EpisodeContrast,
  findDivergences,
} from '@/lib/viewing/divergence'
import type { ComparedEpisode } from '@/lib/viewing/moves'
import type { SequenceRange } from '@/lib/viewing/timeline'
import { inExecution } from '../episodes/in-execution'
import { streamRecords } from '../episodes/stream-records'
import type { Store } from '../store'
import { getTrial } from '../trials/get-trial'
import { findTrial } from '../trials/trial-row'

/** An import may number its turns in any way, and the page keeps a row for every number. */
const MAX_EMPTY_TURNS = 1_000

export interface EpisodeExtent {
  execution_id: number
  record_count: number
  /** Null where the source gave no turns, and each record then stands for one. */
  turns: number | null
}

interface PlacedMove extends DifferingMove {
  turn: number
}

export interface PlacedContrast extends EpisodeContrast<PlacedMove> {
  /** A line of each, where they differ. A Harness's own answer is in no record. */
  final_answers: { left: string; right: string } | null
}

/** The last execution, which is the selected one once the Trial has ended. */
async function lastExecution(store: Store, trialId: string): Promise<ExecutionKey> {
  const { id, executions } = await findTrial(store, trialId)
  return { trial_id: id, execution_id: Math.max(executions - 1, 0) }
}

async function reach({ db }: Store, key: ExecutionKey, condition?: SQL): Promise<EpisodeExtent> {
  const [found] = await db
    .select({
      count: sql<number | null>`max(${records.sequence})`,
      turns: sql<number | null>`max(${records.turn})`,
    })
    .from(records)
    .where(inExecution(key, condition))
  return { execution_id: key.execution_id, record_count: found?.count ?? 0, turns: found?.turns ?? null }
}

async function measure(store: Store, key: ExecutionKey): Promise<EpisodeExtent> {
  const extent = await reach(store, key)
  return (extent.turns ?? 0) > extent.record_count + MAX_EMPTY_TURNS ? { ...extent, turns: null } : extent
}

export async function measureEpisode(store: Store, trialId: string): Promise<EpisodeExtent> {
  return measure(store, await lastExecution(store, trialId))
}

/** The records of each turn, for the page of turns that starts at `from`. */
export async function listTurnRanges(
  store: Store,
  trialId: string,
  from: number,
): Promise<(SequenceRange | null)[]> {
  const key = await lastExecution(store, trialId)
  const { record_count, turns } = await measure(store, key)
  const turn = turns === null ? records.sequence : records.turn
  const firsts = await store.db
    .select({
      turn: sql<number>`least(${turn}, ${from + ALIGNED_TURNS_PER_PAGE})`,
      sequence: sql<number>`min(${records.sequence})`,
    })
    .from(records)
    .where(inExecution(key, gte(turn, from)))
    .groupBy(sql`1`)
  return rangesOfTurns(from, new Map(firsts.map((first) => [first.turn, first.sequence])), record_count)
}

async function placeMove(
  store: Store,
  key: ExecutionKey,
  move: DifferingMove | null,
): Promise<PlacedMove | null> {
  if (!move) return null
  if ((await measure(store, key)).turns === null) return { ...move, turn: move.sequence }
  const { turns } = await reach(store, key, lte(records.sequence, move.sequence))
  return { ...move, turn: turns ?? 0 }
}

async function openEpisode(
  store: Store,
  trialId: string,
): Promise<ComparedEpisode & { key: ExecutionKey; output: string }> {
  const { trial, executions } = await getTrial(store, trialId)
  const { execution_id = 0, artifacts = [], result } = executions.at(-1) ?? {}
  const key = { trial_id: trial.id, execution_id }
  return {
    key,
    records: streamRecords(store, key),
    artifactDigests: new Map(artifacts.map(({ path, sha256 }) => [path, sha256])),
    output: toText(result?.output),
  }
}

export async function getDivergence(store: Store, leftId: string, rightId: string): Promise<PlacedContrast> {
  const [left, right] = [await openEpisode(store, leftId), await openEpisode(store, rightId)]
  const found = await findDivergences(left, right)
  const divergences: PlacedContrast['divergences'] = []
  for (const divergence of found.divergences) {
    divergences.push({
      by: divergence.by,
      left: await placeMove(store, left.key, divergence.left),
      right: await placeMove(store, right.key, divergence.right),
    })
  }
  const labelOf = (own: string, other: string): string =>
    describeDifference({ name: '', content: own }, { name: '', content: other }).label
  const final_answers =
    left.output === right.output
      ? null
      : { left: labelOf(left.output, right.output), right: labelOf(right.output, left.output) }
  return { same_actions: found.same_actions, divergences, final_answers }
}
