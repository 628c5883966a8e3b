import {
  createLoader,
  createSerializer,
  parseAsNativeArrayOf,
  parseAsString,
  parseAsStringLiteral,
} from 'nuqs/server'
import { type ComparisonQuery, MAX_COMPARED_JOBS } from '@/lib/results/compare/comparison'
import { TASK_MATCHINGS } from '@/lib/results/compare/shared-tasks'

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

/** The parameters that change what is computed. One left empty counts as absent. */
export function queryOf({ baseline, match, tag, verifier }: ComparisonQuery): ComparisonQuery {
  return { baseline: baseline || null, match, tag: tag || null, verifier: verifier || null }
}

export function comparisonUrl(job: string[], query: ComparisonQuery): string {
  return withParams('/api/ui/compare', { job, ...query })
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
