import { asc, between } from 'drizzle-orm'
import { records } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import type { ExecutionKey } from '@/lib/domain/recorder'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { parseJson, stringifyJson } from '@/lib/values/json'
import {
  findChangedPrompts,
  RECORDS_PER_PAGE,
  type SequenceRange,
  type TimelineEntry,
  toTimelineEntry,
} from '@/lib/viewing/timeline'
import type { Store } from '../store'
import { inExecution } from './in-execution'
import { findDeliveries } from './read-deliveries'
import { findTrial } from '../trials/trial-row'

/** With the whole id of a Trial that is in the project. */
async function findKey(store: Store, key: ExecutionKey): Promise<ExecutionKey> {
  return { ...key, trial_id: (await findTrial(store, key.trial_id)).id }
}

async function readBodies(store: Store, key: ExecutionKey, { from, to }: SequenceRange): Promise<string[]> {
  const rows = await store.db
    .select({ body: records.body })
    .from(records)
    .where(inExecution(key, between(records.sequence, from, to)))
    .orderBy(asc(records.sequence))
  return rows.map(({ body }) => body)
}

export async function loadBodies(store: Store, key: ExecutionKey, range: SequenceRange): Promise<string[]> {
  return readBodies(store, await findKey(store, key), range)
}

/** Deeper subagents are drawn at this depth, so that their records keep room to be read. */
const MAX_DEPTH = 4

/** How many subagents each record is within. A record that started one may lie before the page. */
async function findDepths(store: Store, key: ExecutionKey, page: EpisodeRecord[]): Promise<number[]> {
  const parents = new Map(page.map(({ sequence, parent }) => [sequence, parent]))
  const depths: number[] = []
  for (let { parent } of page) {
    let depth = 0
    for (; parent !== undefined && depth < MAX_DEPTH; depth += 1) {
      if (!parents.has(parent)) {
        const [body = '{}'] = await readBodies(store, key, { from: parent, to: parent })
        parents.set(parent, (parseJson(body) as Partial<EpisodeRecord>).parent)
      }
      parent = parents.get(parent)
    }
    depths.push(depth)
  }
  return depths
}

/** For a Trial that has been found already. */
export async function readTimelineEntries(
  store: Store,
  key: ExecutionKey,
  { from, to }: SequenceRange,
  show?: (record: EpisodeRecord) => EpisodeRecord,
): Promise<TimelineEntry[]> {
  // The record before the page tells whether its first one opens a turn.
  const bodies = await readBodies(store, key, {
    from: from - 1,
    to: Math.min(to, from + RECORDS_PER_PAGE - 1),
  })
  const all = bodies.map((body) => parseJson(body) as EpisodeRecord)
  const page = all.filter(({ sequence }) => sequence >= from)
  const deliveries = await findDeliveries(store, key, page)
  const depths = await findDepths(store, key, all)
  const shown = show ? all.map((stored) => show(stored)) : all
  const changedPrompts = findChangedPrompts(shown)
  return shown.flatMap((record, index) => {
    if (record.sequence < from) return []
    return toTimelineEntry(record, {
      previous: all[index - 1],
      bytes: Buffer.byteLength(show ? stringifyJson(record) : (bodies[index] ?? '')),
      depth: depths[index] ?? 0,
      delivery: deliveries.get(record.sequence) ?? null,
      changesPrompt: changedPrompts.has(record.sequence),
    })
  })
}

/** At most a page of an episode, with very large fields cut. What `show` leaves out is neither cut nor counted. */
export async function listTimelineEntries(
  store: Store,
  key: ExecutionKey,
  range: SequenceRange,
  show?: (record: EpisodeRecord) => EpisodeRecord,
): Promise<TimelineEntry[]> {
  return readTimelineEntries(store, await findKey(store, key), range, show)
}

/** One whole record, as the JSON text that was stored. */
export async function getRecordJson(store: Store, key: ExecutionKey, sequence: number): Promise<string> {
  const [body] = await loadBodies(store, key, { from: sequence, to: sequence })
  if (body === undefined) {
    throw new TrialbookError('not_found', `Execution ${key.execution_id} has no record ${sequence}.`)
  }
  return body
}
