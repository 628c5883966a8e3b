import type { TrialQuery } from '@/lib/domain/trial/filter'
import { countChoices, type FilterChoices } from '../jobs/count-choices'
import { findJob } from '../jobs/job-row'
import type { Page, PageRequest } from '../page'
import type { Store } from '../store'
import { type ListedTrial, readTrialsPage } from './list-trials'
import { searchTrials } from './search-trials'

export interface BrowsedTrials extends Page<ListedTrial> {
  choices: FilterChoices
}

/** A page of a Job's Trials, with the ways in which to narrow them. */
export async function browseTrials(
  store: Store,
  jobId: string,
  request: PageRequest & TrialQuery,
): Promise<BrowsedTrials> {
  const job = await findJob(store, jobId)
  const search = await searchTrials(store, job.id, request)
  return { items: await readTrialsPage(store, search, request), ...(await countChoices(store, job, search)) }
}
