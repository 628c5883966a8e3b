import type { JudgedTrial } from '@/lib/results/causes/failures'
import { findComparedCauses } from '@/lib/results/compare/causes'
import { compareJobs, type Comparison, type ComparisonQuery } from '@/lib/results/compare/comparison'
import type { JobToCompare } from '@/lib/results/compare/side'
import { loadJudgedTrials } from '../causes/get-causes'
import type { Store } from '../store'

/** For a report, which says how the causes of failure changed. A page reads those on a tab of their own. */
export async function compareWithCauses(
  store: Store,
  jobs: readonly JobToCompare[],
  query: ComparisonQuery,
): Promise<Comparison> {
  const comparison = compareJobs(jobs, query)
  const judged = new Map<string, JudgedTrial[]>()
  for (const { id } of jobs) judged.set(id, await loadJudgedTrials(store, id))
  return { ...comparison, causes: findComparedCauses(jobs, comparison, judged) }
}
