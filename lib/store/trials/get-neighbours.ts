import { and, count, desc, eq, type SQL, sql } from 'drizzle-orm'
import { trials } from '@/db/schema'
import type { TrialQuery } from '@/lib/domain/trial/filter'
import type { Store } from '../store'
import { type ListedTrial, loadListedTrials, orderKeys } from './list-trials'
import { searchTrials } from './search-trials'
import { findTrial } from './trial-row'

export interface Neighbours {
  /** From 1. Null when the Trial itself does not match, as after a review has changed it. */
  place: number | null
  total: number
  previous: ListedTrial | null
  next: ListedTrial | null
}

/**
 * The Trials on either side of one, among those of its Job that match.
 * One that no longer matches keeps its place, and is followed by the first if none is after it.
 */
export async function getNeighbours(store: Store, trialId: string, query: TrialQuery): Promise<Neighbours> {
  const trial = await findTrial(store, trialId)
  const { db } = store
  const matching = (await searchTrials(store, trial.job_id, query)).matching()
  const keys = orderKeys(query.sort)
  const key = sql.join(keys, sql`, `)
  const isThis = eq(trials.id, trial.id)
  const ownKey = sql`(select ${key} from ${trials} where ${isThis})`
  const [isBefore, isAfter] = [sql`(${key}) < ${ownKey}`, sql`(${key}) > ${ownKey}`]
  const findFirst = async (side: SQL | undefined, order: SQL[]): Promise<ListedTrial | null> => {
    const rows = await db
      .select({ id: trials.id })
      .from(trials)
      .where(and(matching, side))
      .orderBy(...order)
      .limit(1)
    const [first = null] = await loadListedTrials(
      store,
      rows.map(({ id }) => id),
      query,
    )
    return first
  }
  const [{ total, before } = { total: 0, before: 0 }] = await db
    .select({ total: count(), before: sql`count(*) filter (where ${isBefore})`.mapWith(Number) })
    .from(trials)
    .where(matching)
  const matches = (await db.$count(trials, and(matching, isThis))) > 0
  return {
    place: matches ? before + 1 : null,
    total,
    previous: await findFirst(isBefore, keys.map(desc)),
    next: (await findFirst(isAfter, keys)) ?? (matches ? null : await findFirst(undefined, keys)),
  }
}
