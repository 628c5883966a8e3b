import type { ComparisonQuery } from '@/lib/results/compare/comparison'
import type { JobScores } from '@/lib/results/schemas/comparison'
import { findJob } from '../jobs/job-row'
import type { Store } from '../store'
import { listSlices } from './list-slices'
import { loadJobToCompare } from './load-jobs'

export async function getJobScores(
  store: Store,
  idOrPrefix: string,
  slice: Pick<ComparisonQuery, 'tag' | 'verifier'>,
): Promise<JobScores> {
  const job = await loadJobToCompare(store, await findJob(store, idOrPrefix), slice)
  return { ...job, slices: await listSlices(store, [job]) }
}
