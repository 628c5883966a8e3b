import { isTrialbookError } from '@/lib/domain/errors'
import { groupByBenchmark } from '@/lib/results/compare/benchmarks'
import { compareJobs, type ComparisonQuery } from '@/lib/results/compare/comparison'
import { type ExplainedTask, explainTasks, type UnlikeList } from '@/lib/results/compare/left-out'
import {
  abridgeComparison,
  type BenchmarkOverview,
  chooseBenchmark,
  type Overview,
  UNLIKE_PAGE_SIZE,
} from '@/lib/results/compare/overview'
import { findBaseline, shareAnAgent } from '@/lib/results/compare/pairing'
import type { JobToCompare } from '@/lib/results/compare/side'
import { groupBy } from '@/lib/results/group'
import { loadTaskStarts } from '../jobs/load-task-starts'
import type { Store } from '../store'
import { findRelatedJobs } from './find-related-jobs'
import { listSlices } from './list-slices'
import type { Slices } from '@/lib/results/schemas/comparison'
import { getComparison, loadJobsToCompare } from './load-jobs'

export interface BenchmarkWithChoices extends BenchmarkOverview {
  /** Its Jobs share an Agent, so a whole Job can be the baseline. */
  shares_agent: boolean
  /** Jobs on this Benchmark that are not yet compared, newest first. */
  related_job_ids: string[]
}

/** A comparison, with the ways in which a reader can change it. */
export interface OverviewWithChoices extends Overview {
  benchmarks: BenchmarkWithChoices[]
  /** As it was applied: without a baseline that is not among the Jobs. */
  query: ComparisonQuery
  /** A baseline that was asked for and set aside. */
  unknown_baseline: string | null
  slices: Slices
  /** Some Jobs on different Benchmarks have Tasks of the same names. */
  names_join_benchmarks: boolean
}

/** A link may outlive the Job that it names as the baseline. */
function isKnownBaseline(jobs: readonly JobToCompare[], baseline: string | null): boolean {
  try {
    findBaseline(jobs, baseline)
    return true
  } catch (error) {
    if (isTrialbookError(error, 'usage')) return false
    throw error
  }
}

export async function getOverview(
  store: Store,
  jobIds: readonly string[],
  asked: ComparisonQuery,
): Promise<OverviewWithChoices> {
  const jobs = await loadJobsToCompare(store, jobIds, asked)
  const { baseline = null } = asked
  const isKnown = isKnownBaseline(jobs, baseline)
  const query = { ...asked, baseline: isKnown ? baseline : null }
  const overview = abridgeComparison(compareJobs(jobs, query))
  const compared = jobs.map(({ id }) => id)
  const benchmarks: BenchmarkWithChoices[] = []
  for (const benchmark of overview.benchmarks) {
    const own = jobs.filter(({ id }) => benchmark.job_ids.includes(id))
    benchmarks.push({
      ...benchmark,
      shares_agent: shareAnAgent(own),
      related_job_ids: own[0] ? await findRelatedJobs(store, own[0].id, compared) : [],
    })
  }
  return {
    ...overview,
    benchmarks,
    query,
    unknown_baseline: isKnown ? null : baseline,
    slices: await listSlices(store, jobs),
    names_join_benchmarks: groupByBenchmark(jobs, 'name').length < benchmarks.length,
  }
}

interface UnlikeTasksRequest {
  benchmark: string | null
  list: UnlikeList
  /** From 1. */
  page: number
}

/** A page of the Tasks that an overview only counts. */
export async function listUnlikeTasks(
  store: Store,
  jobIds: readonly string[],
  query: ComparisonQuery,
  { benchmark, list, page }: UnlikeTasksRequest,
): Promise<(ExplainedTask & { start: string })[]> {
  const comparison = await getComparison(store, jobIds, query)
  const chosen = chooseBenchmark(comparison.benchmarks, benchmark)
  const stretch = { offset: (page - 1) * UNLIKE_PAGE_SIZE, limit: UNLIKE_PAGE_SIZE }
  const tasks = chosen ? explainTasks(comparison, chosen, list, stretch) : []
  const starts = new Map<string, Map<string, string>>()
  for (const [jobId, own] of groupBy(tasks, ({ job_id }) => job_id))
    starts.set(
      jobId,
      await loadTaskStarts(
        store,
        jobId,
        own.map(({ name }) => name),
      ),
    )
  return tasks.map((task) => ({ ...task, start: starts.get(task.job_id)?.get(task.name) ?? '' }))
}
