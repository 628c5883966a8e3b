import { and, asc, gt, type SQL } from 'drizzle-orm'
import { trials } from '@/db/schema'
import type { TrialState } from '@/lib/domain/trial/trial'
import type { Store } from '../store'

const TRIALS_PER_PAGE = 100

/** Reads a table a page at a time, each after the last row's position, so that memory does not follow its size. */
export async function* inPages<Row extends { position: number }>(
  readAfter: (position: number) => Promise<Row[]>,
): AsyncGenerator<Row[]> {
  for (let position = 0; ;) {
    const rows = await readAfter(position)
    const last = rows.at(-1)
    if (!last) return
    yield rows
    position = last.position
  }
}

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
