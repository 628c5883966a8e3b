import { and, eq, or, type SQL } from 'drizzle-orm'
import { tasks, trials } from '@/db/schema'
import { searchedText, type TrialFilter } from '@/lib/domain/trial/filter'
import { resolveFilter } from '../causes/get-causes'
import { containsText, isAmongIds, isAmongNames } from '../search'
import type { Store } from '../store'
import { matchingTrials, SEARCHED_TABLES } from './matching-trials'

/** A filter whose text has been searched for, so that each query under it starts from what was found. */
export interface TrialSearch {
  filter: TrialFilter
  /** Those found that match the rest of the filter, or another in its place. */
  matching(other?: Omit<TrialFilter, 'q' | 'cause'>): SQL | undefined
}

/** One scan of the Job's text, which takes a third of the time of looking Trial by Trial. */
async function foundBySearch({ db }: Store, jobId: string, text: string): Promise<SQL | undefined> {
  const found = new Set<string>()
  for (const table of SEARCHED_TABLES) {
    const rows = await db
      .selectDistinct({ id: table.trial_id })
      .from(table)
      .where(and(eq(table.job_id, jobId), containsText(table.search_text, text)))
    for (const { id } of rows) found.add(id)
  }
  const named = await db
    .select({ name: tasks.name })
    .from(tasks)
    .where(and(eq(tasks.job_id, jobId), containsText(tasks.search_text, text)))
  const names = named.map(({ name }) => name)
  return or(isAmongIds(trials.id, found), isAmongNames(trials.task, names))
}

export async function searchTrials(store: Store, jobId: string, filter: TrialFilter): Promise<TrialSearch> {
  const text = searchedText(filter)
  const { trial_ids, label } = await resolveFilter(store, jobId, filter)
  const found = text === null ? undefined : await foundBySearch(store, jobId, text)
  return {
    filter,
    matching: (other = filter) =>
      and(
        found,
        matchingTrials(jobId, { ...other, label: other.label && label, q: null, cause: null, trial_ids }),
      ),
  }
}
