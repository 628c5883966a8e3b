import {
  createLoader,
  createSerializer,
  parseAsNativeArrayOf,
  parseAsString,
  parseAsStringLiteral,
} from 'nuqs/server'
import { SPEND_UNITS } from '@/components/charts/spend-unit'
import { MAX_COMPARED_JOBS } from '@/lib/results/compare/comparison'

export const compareParams = {
  job: parseAsNativeArrayOf(parseAsString),
  spend: parseAsStringLiteral(SPEND_UNITS),
}
export const loadCompareParams = createLoader(compareParams)
const withParams = createSerializer(compareParams)

/** The page shows as many of the Jobs in its address as it can, and says so. */
export function withinLimit(jobIds: readonly string[]): string[] {
  return jobIds.filter(Boolean).slice(0, MAX_COMPARED_JOBS)
}

export function comparisonUrl(job: string[]): string {
  return withParams('/api/ui/compare', { job })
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
