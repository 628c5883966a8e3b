import { and, eq, type SQL } from 'drizzle-orm'
import { trials } from '@/db/schema'
import { searchedText, type TrialFilter } from '@/lib/domain/trial/filter'
import { resolveFilter } from '../causes/get-causes'
import { containsText, isAmongIds } from '../search'
import type { Store } from '../store'
import { matchingTrials, SEARCHED_TABLES } from './matching-trials'

/** A filter whose text has been searched for, so that each query under it starts from what was found. */
export interface TrialSearch {
  filter: TrialFilter
  /** Those found that match the rest of the filter, or another in its place. */
  matching(other?: Omit<TrialFilter, 'q' | 'cause'>): SQL | undefined
  /** The same, whatever text they hold. */
  matchingAnyText(other: Omit<TrialFilter, 'q' | 'cause'>): SQL | undefined
}

/** One scan of the Job's text, which takes a third of the time of looking Trial by Trial. */
async function foundBySearch({ db }: Store, jobId: string, text: string): Promise<SQL> {
  const found = new Set<string>()
  for (const table of SEARCHED_TABLES) {
    const rows = await db
      .selectDistinct({ id: table.trial_id })
      .from(table)
      .where(and(eq(table.job_id, jobId), containsText(table.search_text, text)))
    for (const { id } of rows) found.add(id)
  }
  return isAmongIds(trials.id, found)
}

export async function searchTrials(store: Store, jobId: string, filter: TrialFilter): Promise<TrialSearch> {
  const text = searchedText(filter)
  const found = text === null ? undefined : await foundBySearch(store, jobId, text)
  const { trial_ids } = await resolveFilter(store, jobId, filter)
  const matchingAnyText: TrialSearch['matchingAnyText'] = (other) =>
    matchingTrials(jobId, { ...other, q: null, cause: null, trial_ids })
  return { filter, matchingAnyText, matching: (other = filter) => and(found, matchingAnyText(other)) }
}
