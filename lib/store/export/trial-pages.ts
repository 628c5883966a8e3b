import { and, asc, gt, inArray, type SQL } from 'drizzle-orm'
import { trials } from '@/db/schema'
import type { TrialQuery } from '@/lib/domain/trial/filter'
import type { TrialState } from '@/lib/domain/trial/trial'
import { batchesOf } from '@/lib/values/iterables'
import { inPages } from '../in-pages'
import type { Store } from '../store'
import { orderKeys } from '../trials/list-trials'

const TRIALS_PER_PAGE = 100

/** In the order planned. */
export function trialPages({ db }: Store, condition: SQL | undefined): AsyncGenerator<TrialState[]> {
  return inPages((after) =>
    db
      .select()
      .from(trials)
      .where(and(condition, gt(trials.position, after)))
      .orderBy(asc(trials.position))
      .limit(TRIALS_PER_PAGE),
  )
}

/** In the order of the Job's page. It is fixed first, since a figure that changes meanwhile would repeat or drop a row. */
export async function* sortedTrialPages(
  { db }: Store,
  condition: SQL | undefined,
  sort: TrialQuery['sort'],
): AsyncGenerator<TrialState[]> {
  const sorted = await db
    .select({ id: trials.id })
    .from(trials)
    .where(condition)
    .orderBy(...orderKeys(sort))
  for (const ids of batchesOf(
    sorted.map(({ id }) => id),
    TRIALS_PER_PAGE,
  )) {
    const rows = await db.select().from(trials).where(inArray(trials.id, ids))
    yield rows.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))
  }
}
