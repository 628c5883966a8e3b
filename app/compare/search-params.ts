import {
  createLoader,
  createSerializer,
  parseAsNativeArrayOf,
  parseAsString,
  parseAsStringLiteral,
  type SearchParams,
} from 'nuqs/server'
import { pageParser } from '@/app/_lib/paging'
import { type ComparisonQuery, MAX_COMPARED_JOBS } from '@/lib/results/compare/comparison'
import { UNLIKE_LISTS } from '@/lib/results/compare/overview'
import { TASK_MATCHINGS } from '@/lib/results/compare/shared-tasks'
import type { UnlikeTasksRequest } from '@/lib/store/compare/list-unlike-tasks'

export const compareParams = {
  job: parseAsNativeArrayOf(parseAsString),
  baseline: parseAsString,
  match: parseAsStringLiteral(TASK_MATCHINGS),
  tag: parseAsString,
  verifier: parseAsString,
  benchmark: parseAsString,
}
export const loadCompareParams = createLoader(compareParams)
const withParams = createSerializer(compareParams)

/** The page shows as many of the Jobs in its address as it can, and says so. */
export function withinLimit(jobIds: readonly string[]): string[] {
  return jobIds.filter(Boolean).slice(0, MAX_COMPARED_JOBS)
}

/** The page's address with these Jobs in place of those that it names. */
export function withJobs(given: SearchParams, jobs: readonly { id: string }[]): string {
  const entries = Object.entries({ ...given, job: jobs.map(({ id }) => id) })
  const pairs = entries.flatMap(([key, values = []]) => [values].flat().map((value) => [key, value]))
  return `/compare?${new URLSearchParams(pairs)}`
}

/** The parameters that change what is computed. One left empty counts as absent. */
export function queryOf({ baseline, match, tag, verifier }: ComparisonQuery): ComparisonQuery {
  return { baseline: baseline || null, match, tag: tag || null, verifier: verifier || null }
}

export function comparisonUrl(job: string[], query: ComparisonQuery, path = '/api/ui/compare'): string {
  return withParams(path, { job, ...query })
}

const unlikeParams = {
  benchmark: compareParams.benchmark,
  list: parseAsStringLiteral(UNLIKE_LISTS).withDefault('left_out'),
  page: pageParser,
}
export const loadUnlikeParams = createLoader(unlikeParams)

export function unlikeTasksUrl(job: string[], query: ComparisonQuery, request: UnlikeTasksRequest): string {
  return createSerializer(unlikeParams)(comparisonUrl(job, query, '/api/ui/compare/tasks'), request)
}

export function comparedJobsUrl(job: string[]): string {
  return withParams('/api/ui/compare/jobs', { job })
}

export function jobChoicesUrl(search: string): string {
  return `/api/ui/compare/choices?${new URLSearchParams({ search })}`
}

/** Changes whenever a Trial of any of the Jobs does. */
export function versionOf(jobs: readonly { revision: number }[]): number {
  return jobs.reduce((sum, { revision }) => sum + revision, 0)
}
