import { and, type SQL, sql } from 'drizzle-orm'
import { trials } from '@/db/schema'
import { searchedText, type TrialFilter } from '@/lib/domain/trial-filter'
import type { Store } from '../store'
import { matchingTrials } from './matching-trials'

/** A filter whose text has been searched for, so that each query under it starts from what was found. */
export interface TrialSearch {
  filter: TrialFilter
  matching(change?: Omit<TrialFilter, 'q'>): SQL | undefined
}

async function foundBySearch({ db }: Store, jobId: string, q: string): Promise<SQL> {
  const found = await db.select({ id: trials.id }).from(trials).where(matchingTrials(jobId, { q }))
  return sql`${trials.id} = any(string_to_array(${found.map(({ id }) => id).join()}, ','))`
}

export async function searchTrials(store: Store, jobId: string, filter: TrialFilter): Promise<TrialSearch> {
  const text = searchedText(filter)
  const found = text === null ? undefined : await foundBySearch(store, jobId, text)
  return {
    filter,
    matching: (change) => and(found, matchingTrials(jobId, { ...filter, ...change, q: null })),
  }
}
