import { and, asc, between, eq, inArray, isNotNull, type SQL, sql } from 'drizzle-orm'
import { records } from '@/db/schema'
import type { ExecutionKey } from '@/lib/domain/recorder'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { groupBy } from '@/lib/results/group'
import { parseJson } from '@/lib/values/json'
import {
  type Matches,
  type OutlineTotals,
  type OutlineTurn,
  type SearchTarget,
  TURNS_PER_PAGE,
} from '@/lib/viewing/outline'
import { type Excerpt, findExcerpt, textOfRecord } from '@/lib/viewing/search'
import { MAX_STRIP_BARS, type StripBar, toStripBars } from '@/lib/viewing/strip'
import { labelTurn } from '@/lib/viewing/turn-label'
import { containsText } from '../search'
import type { Store } from '../store'
import { inExecution } from './in-execution'
import { getRecordJson } from './read-records'
import { findTrial } from '../trials/trial-row'

/** A larger record is not worth reading for the sake of a label. */
const MAX_LABELLED_BYTES = 200_000

async function findRecords(store: Store, key: ExecutionKey): Promise<SQL | undefined> {
  const trial = await findTrial(store, key.trial_id)
  return inExecution({ ...key, trial_id: trial.id })
}

function firstWhere(condition: SQL): SQL<number | null> {
  return sql`min(${records.sequence}) filter (where ${condition})`
}

export async function getOutlineTotals(store: Store, key: ExecutionKey): Promise<OutlineTotals> {
  const [totals] = await store.db
    .select({
      turns: sql<number>`coalesce(max(${records.turn}), 0)`,
      failed_turns: sql<number>`(count(distinct ${records.turn})
        filter (where ${records.has_error} and ${eq(records.kind, 'model.call')}))::int`,
      errors: sql<number>`(count(*) filter (where ${records.has_error}))::int`,
    })
    .from(records)
    .where(await findRecords(store, key))
  return totals ?? { turns: 0, failed_turns: 0, errors: 0 }
}

/** Where time, tokens and errors fell in an episode of so many turns. */
export async function listStripBars(store: Store, key: ExecutionKey, turns: number): Promise<StripBar[]> {
  const { turn, sequence, has_error, tokens, started_ms, duration_ms } = records
  const groups = await store.db
    .select({
      first_turn: sql<number>`min(${turn})`,
      last_turn: sql<number>`max(${turn})`,
      sequence: sql<number>`coalesce(${firstWhere(sql`${has_error}`)}, min(${sequence}))`,
      errors: sql<number>`(count(*) filter (where ${has_error}))::int`,
      tokens: sql<number | null>`sum(${tokens})`,
      started_ms: sql<number | null>`min(${started_ms})`,
      ended_ms: sql<number | null>`max(${started_ms} + ${duration_ms})`,
      duration_ms: sql<number | null>`sum(${duration_ms})`,
    })
    .from(records)
    .where(and(await findRecords(store, key), isNotNull(turn)))
    .groupBy(sql`(${turn} - 1) / ${Math.max(1, Math.ceil(turns / MAX_STRIP_BARS))}::int`)
    .orderBy(sql`1`)
    .limit(MAX_STRIP_BARS)
  return toStripBars(groups)
}

/** A page of turns from the one given, each labelled by what it did. */
export async function listTurns(store: Store, key: ExecutionKey, from: number): Promise<OutlineTurn[]> {
  const execution = await findRecords(store, key)
  const turns = await store.db
    .select({
      turn: sql<number>`${records.turn}`,
      sequence: sql<number>`min(${records.sequence})`,
      has_error: sql<boolean>`bool_or(${records.has_error})`,
      reward: sql<number | null>`sum(${records.reward})`,
      step: firstWhere(eq(records.kind, 'environment.step')),
      call: firstWhere(eq(records.kind, 'model.call')),
    })
    .from(records)
    .where(and(execution, between(records.turn, from, from + TURNS_PER_PAGE - 1)))
    .groupBy(records.turn)
    .orderBy(asc(records.turn))
  const sequences = turns.flatMap(({ sequence, step, call }) => [
    sequence,
    step ?? sequence,
    call ?? sequence,
  ])
  const isSmall = sql`octet_length(${records.body}) <= ${MAX_LABELLED_BYTES}`
  const bodies = await store.db
    .select({ body: records.body })
    .from(records)
    .where(and(execution, inArray(records.sequence, sequences), isSmall))
    .orderBy(asc(records.sequence))
  const byTurn = groupBy(
    bodies.map(({ body }) => parseJson(body) as EpisodeRecord),
    ({ turn }) => turn,
  )
  return turns.map(({ turn, sequence, has_error, reward }) => ({
    turn,
    sequence,
    has_error,
    reward,
    ...labelTurn(byTurn.get(turn) ?? []),
  }))
}

async function excerptAt(store: Store, key: ExecutionKey, at: number, text: string): Promise<Excerpt | null> {
  return findExcerpt(textOfRecord(parseJson(await getRecordJson(store, key, at)) as EpisodeRecord), text)
}

/** Counts the matching records and names those beside `at`, so the answer is small however many match. */
export async function findMatches(
  store: Store,
  key: ExecutionKey,
  { sought, at }: { sought: SearchTarget; at: number },
): Promise<Matches> {
  const { sequence } = records
  const isMatch =
    sought === 'errors' ? eq(records.has_error, true) : containsText(records.search_text, sought.text)
  const [found = { count: 0, position: null, previous: null, next: null }] = await store.db
    .select({
      count: sql<number>`count(*)::int`,
      position: sql<number | null>`case when bool_or(${sequence} = ${at})
        then (count(*) filter (where ${sequence} <= ${at}))::int end`,
      previous: sql<number | null>`coalesce(
        max(${sequence}) filter (where ${sequence} < ${at}), max(${sequence}))`,
      next: sql<number | null>`coalesce(${firstWhere(sql`${sequence} > ${at}`)}, min(${sequence}))`,
    })
    .from(records)
    .where(and(await findRecords(store, key), isMatch))
  const hasExcerpt = sought !== 'errors' && found.position !== null
  return { at, ...found, excerpt: hasExcerpt ? await excerptAt(store, key, at, sought.text) : null }
}
