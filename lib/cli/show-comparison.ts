import { TrialbookError } from '@/lib/domain/errors'
import { compareJobs, type ComparisonQuery } from '@/lib/results/compare/comparison'
import { comparisonToMarkdown } from '@/lib/results/compare/markdown'
import type { Block } from '@/lib/results/compare/outline'
import { findRegressions } from '@/lib/results/compare/regression-gate'
import { reportComparison } from '@/lib/results/compare/report'
import type { JobToCompare } from '@/lib/results/compare/side'
import { resolveBaseline } from '@/lib/store/compare/compared-jobs'
import { listSlices } from '@/lib/store/compare/list-slices'
import { loadJobsToCompare } from '@/lib/store/compare/load-jobs'
import type { Store } from '@/lib/store/store'
import { type OutputOptions, printNote, printResult } from './output'
import { formatComparison } from './text/comparison'
import { withStore } from './with-store'

export interface CompareOptions extends OutputOptions {
  baseline?: string
  tag?: string
  verifier?: string
  matchByName?: boolean
  failOnRegression?: boolean
  minCoverage: number
  markdown?: boolean
}

function listChoices(names: readonly string[]): string {
  return names.map((name) => `"${name}"`).join(', ') || 'none'
}

/** A mistyped tag or Verifier would otherwise read as Jobs with nothing in common. */
async function loadSlice(store: Store, jobIds: string[], query: ComparisonQuery): Promise<JobToCompare[]> {
  const jobs = await loadJobsToCompare(store, jobIds, query)
  const { tag, verifier } = query
  if (!(tag || verifier) || jobs.some(({ tasks }) => tasks.length > 0)) return jobs
  const { tags, verifiers } = await listSlices(store, jobs)
  const wanted = [tag && `the tag "${tag}"`, verifier && `the Verifier "${verifier}"`].filter(Boolean)
  throw new TrialbookError(
    'usage',
    `No Task of these Jobs has ${wanted.join(' and ')}. Tags: ${listChoices(tags)}. Verifiers: ${listChoices(verifiers)}.`,
  )
}

function stateGate(failures: readonly string[]): string[] {
  return failures.length > 0 ? failures.map((failure) => `Gate failed: ${failure}`) : ['Gate passed.']
}

export async function showComparison(jobIds: string[], options: CompareOptions): Promise<void> {
  const { tag, verifier } = options
  const { jobs, query } = await withStore(async (store) => {
    const baseline = options.baseline && (await resolveBaseline(store, jobIds, options.baseline))
    const query: ComparisonQuery = { baseline, tag, verifier, match: options.matchByName ? 'name' : null }
    return { jobs: await loadSlice(store, jobIds, query), query }
  })
  const comparison = compareJobs(jobs, query)
  const failures = options.failOnRegression ? findRegressions(jobs, comparison, options.minCoverage) : null
  const gate = failures && { passed: failures.length === 0, failures }
  const gateLines = failures ? stateGate(failures) : []
  const closing = gateLines.map((text): Block => ({ kind: 'paragraph', text }))

  printResult({ ...reportComparison(comparison), ...(gate && { gate }) }, options, () =>
    options.markdown ? comparisonToMarkdown(comparison, closing) : formatComparison(comparison, query),
  )
  gateLines.forEach(printNote)
  if (gate?.passed === false) process.exitCode = 1
}
