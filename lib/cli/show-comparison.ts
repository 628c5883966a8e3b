import { TrialbookError } from '@/lib/domain/errors'
import { findNamedIn } from '@/lib/domain/job/latest'
import { compareJobs, type ComparisonQuery } from '@/lib/results/compare/comparison'
import { comparisonToMarkdown } from '@/lib/results/compare/markdown'
import type { Block } from '@/lib/results/compare/outline'
import { findRegressions } from '@/lib/results/compare/regression-gate'
import { reportComparison } from '@/lib/results/compare/report'
import { checkComparedCount } from '@/lib/store/compare/compared-jobs'
import { getJobScores } from '@/lib/store/compare/load-jobs'
import type { ComparisonReport, JobScores } from '@/lib/results/schemas/comparison'
import { type Found, type HostedOptions, lookUp } from './hosted/look-up'
import { type OutputOptions, printNote, printResult } from './output'
import { formatComparison } from './text/comparison'
import { writeComparisonReport } from './write-report'

export interface CompareOptions extends OutputOptions, HostedOptions {
  baseline?: string
  tag?: string
  verifier?: string
  matchByName?: boolean
  failOnRegression?: boolean
  minCoverage: number
  markdown?: boolean
  html?: string
}

function listChoices(names: readonly string[]): string {
  return [...new Set(names)].map((name) => `"${name}"`).join(', ') || 'none'
}

/** A mistyped tag or Verifier would otherwise read as Jobs with nothing in common. */
function checkSlice(jobs: readonly JobScores[], { tag, verifier }: ComparisonQuery): void {
  if (!(tag || verifier) || jobs.some(({ tasks }) => tasks.length > 0)) return
  const tags = listChoices(jobs.flatMap(({ slices }) => slices.tags))
  const verifiers = listChoices(jobs.flatMap(({ slices }) => slices.verifiers))
  const wanted = [tag && `the tag "${tag}"`, verifier && `the Verifier "${verifier}"`].filter(Boolean)
  throw new TrialbookError(
    'usage',
    `No Task of these Jobs has ${wanted.join(' and ')}. Tags: ${tags}. Verifiers: ${verifiers}.`,
  )
}

/** By what was typed. Each Job is looked for on its own, so one may be local and another hosted. */
async function findJobs(typedIds: string[], options: CompareOptions): Promise<Map<string, Found<JobScores>>> {
  checkComparedCount(typedIds)
  const slice = { tag: options.tag, verifier: options.verifier }
  const found = new Map<string, Found<JobScores>>()
  for (const typed of new Set(typedIds)) {
    const job = await lookUp('Job', typed, options, {
      local: (store, id) => getJobScores(store, id, slice),
      hosted: (project) => project.getScores(typed, slice),
    })
    found.set(typed, job)
  }
  return found
}

function nameBaseline(baseline: string, found: Map<string, Found<JobScores>>): string {
  const typed = findNamedIn(baseline, [...found.keys()])
  return typed ? found.get(typed)?.result.id + baseline.slice(typed.length) : baseline
}

function stateGate(failures: readonly string[]): string[] {
  return failures.length > 0 ? failures.map((failure) => `Gate failed: ${failure}`) : ['Gate passed.']
}

export async function showComparison(jobIds: string[], options: CompareOptions): Promise<void> {
  const { tag, verifier } = options
  const found = await findJobs(jobIds, options)
  const jobs = [...new Map([...found.values()].map(({ result }) => [result.id, result])).values()]
  const sites = [...new Set([...found.values()].map(({ site }) => site))]
  const baseline = options.baseline && nameBaseline(options.baseline, found)
  const query: ComparisonQuery = { baseline, tag, verifier, match: options.matchByName ? 'name' : null }
  checkSlice(jobs, query)
  const comparison = compareJobs(jobs, query)
  if (options.html !== undefined) await writeComparisonReport([...found.values()], query, options.html)
  const failures = options.failOnRegression ? findRegressions(jobs, comparison, options.minCoverage) : null
  const gate = failures && { passed: failures.length === 0, failures }
  const gateLines = failures ? stateGate(failures) : []
  const closing = gateLines.map((text): Block => ({ kind: 'paragraph', text }))

  const report: ComparisonReport = { ...reportComparison(comparison), ...(gate && { gate }) }
  printResult(report, options, () =>
    options.markdown ? comparisonToMarkdown(comparison, closing) : formatComparison(comparison, query, sites),
  )
  gateLines.forEach(printNote)
  if (gate?.passed === false) process.exitCode = 1
}
