import { asc, eq, inArray, sql } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { artifacts, records, trials } from '@/db/schema'
import type { ExecutionKey } from '@/lib/domain/recorder'
import type { Review } from '@/lib/domain/reviews/review'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { groupBy } from '@/lib/results/group'
import { parseJson } from '@/lib/values/json'
import { readSmallTexts } from '../small-blobs'
import { type FinishedExecution, loadFinishedExecutions, loadReviews } from './trial-evidence'

const FIRST_LENGTH = 4
const MAX_LENGTH = 256
const MAX_BYTES = 2_000_000

export interface ArtifactRow {
  artifact: typeof artifacts.$inferSelect
  /** Its bytes, where the database holds them. */
  smallText: Buffer | null
}

export interface ExecutionRows {
  /** Undefined while it is under way, and once its Job is deleted. */
  finished: FinishedExecution | undefined
  records: EpisodeRecord[]
  artifacts: ArtifactRow[]
  /** Of its Trial. */
  reviews: Review[]
}

/** Reads the rows of all these Trials, and gives what picks out one execution's. */
export async function readExecutions(
  db: Database,
  ids: string[],
): Promise<(key: ExecutionKey) => ExecutionRows> {
  const { trial_id, execution_id, body, sequence } = records
  const recordRows = await db
    .select({ trial_id, execution_id, body })
    .from(records)
    .where(inArray(trial_id, ids))
    .orderBy(asc(sequence))
  const artifactRows = await db
    .select()
    .from(artifacts)
    .where(inArray(artifacts.trial_id, ids))
    .orderBy(asc(artifacts.path))
  const smallTextOf = await readSmallTexts(db, artifactRows)
  const finished = await loadFinishedExecutions(db, ...ids)
  // After the results, so that no result is of a review that is missing here.
  const reviews = await loadReviews(db, ...ids)
  // Last, so that a Job which is deleted meanwhile gives no execution, and not a part of one.
  const kept = await db.select({ id: trials.id }).from(trials).where(inArray(trials.id, ids))
  const recordsOf = groupBy(recordRows, (row) => row.trial_id)
  return (key) => {
    const isOwn = (row: ExecutionKey): boolean =>
      row.trial_id === key.trial_id && row.execution_id === key.execution_id
    return {
      finished: kept.some(({ id }) => id === key.trial_id) ? finished.find(isOwn) : undefined,
      records: (recordsOf.get(key.trial_id) ?? [])
        .filter(isOwn)
        .map((row) => parseJson(row.body) as EpisodeRecord),
      artifacts: artifactRows
        .filter(isOwn)
        .map((artifact) => ({ artifact, smallText: smallTextOf(artifact) })),
      reviews: reviews.filter((review) => review.trial_id === key.trial_id),
    }
  }
}

/** The first, and as many more as may be held at once. */
async function takeFitting(db: Database, ids: string[]): Promise<string[]> {
  const rows = await db.execute<{ id: string; bytes: number }>(sql`
    select ${trials.id}, (
      (select coalesce(sum(octet_length(${records.body})), 0) from ${records} where ${eq(records.trial_id, trials.id)}) +
      (select coalesce(sum(${artifacts.size}), 0) from ${artifacts} where ${eq(artifacts.trial_id, trials.id)})
    )::float8 as bytes
    from ${trials} where ${inArray(trials.id, ids)}`)
  const sizes = new Map(rows.map(({ id, bytes }) => [id, bytes]))
  let total = 0
  return ids.filter((id, index) => (total += sizes.get(id) ?? 0) <= MAX_BYTES || index === 0)
}

interface Stretch {
  rowsOf(key: ExecutionKey): ExecutionRows
  ids: Set<string>
  /** How many of them have been asked for. */
  used: number
}

/**
 * A query costs more than its rows. So an execution is read together with those of the next Trials, in the order in
 * which they are likely to be asked for. It must have ended before this is called.
 */
export function createReadAhead(
  db: Database,
  trialIds: readonly string[],
): (key: ExecutionKey) => Promise<ExecutionRows> {
  const places = new Map(trialIds.map((id, index) => [id, index]))
  let latest: Promise<Stretch | undefined> = Promise.resolve(undefined)

  async function findStretch(id: string, last: Stretch | undefined): Promise<Stretch> {
    if (last?.ids.has(id)) return { ...last, used: last.used + 1 }
    // Twice what was used of the last, so that another order wastes little.
    const length = last ? Math.min(2 * last.used, MAX_LENGTH) : FIRST_LENGTH
    const start = places.get(id)!
    const ids = await takeFitting(db, trialIds.slice(start, start + length))
    return { rowsOf: await readExecutions(db, ids), ids: new Set(ids), used: 1 }
  }

  return async (key) => {
    const stretch = latest.then((last) => findStretch(key.trial_id, last))
    // A read that fails is this caller's to report, and the next one starts anew.
    latest = stretch.catch(() => undefined)
    return (await stretch).rowsOf(key)
  }
}
