import type { ComparisonQuery } from '@/lib/results/compare/comparison'
import type { JobToCompare } from '@/lib/results/compare/side'
import { findJob } from '../jobs/job-row'
import type { Store } from '../store'
import { listSlices, type Slices } from './list-slices'
import { loadJobToCompare } from './load-jobs'

/** All that a comparison needs of one Job, so that the Jobs can come from different stores. */
export interface JobScores extends JobToCompare {
  slices: Slices
}

export async function getJobScores(
  store: Store,
  idOrPrefix: string,
  slice: Pick<ComparisonQuery, 'tag' | 'verifier'>,
): Promise<JobScores> {
  const job = await loadJobToCompare(store, await findJob(store, idOrPrefix), slice)
  return { ...job, slices: await listSlices(store, [job]) }
}
