import { compareJobs, type Comparison, type ComparisonQuery } from '@/lib/results/compare/comparison'
import type { Store } from '../store'
import { loadJobsToCompare } from './load-jobs'

export async function getComparison(
  store: Store,
  jobIds: readonly string[],
  query: ComparisonQuery = {},
): Promise<Comparison> {
  return compareJobs(await loadJobsToCompare(store, jobIds, query), query)
}
