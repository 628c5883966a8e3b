import { TrialbookError } from '@/lib/domain/errors'
import { findNamedIn } from '@/lib/domain/job/latest'
import { readLinks } from '@/lib/formats/hosted-links'
import { hostedTrialId } from '@/lib/hosted/publishing'
import type { JudgedTrial } from '@/lib/results/causes/cause'
import { findComparedCauses } from '@/lib/results/compare/causes'
import { makeComparable } from '@/lib/results/compare/comparable'
import { compareJobs, type ComparisonQuery } from '@/lib/results/compare/comparison'
import { comparisonToMarkdown, type TrialAddress } from '@/lib/results/compare/markdown'
import { judgeGate } from '@/lib/results/compare/regression-gate'
import { reportComparison } from '@/lib/results/compare/report'
import { loadJudgedTrials } from '@/lib/store/causes/get-causes'
import { checkComparedCount } from '@/lib/store/compare/compared-jobs'
import { getJobScores } from '@/lib/store/compare/load-jobs'
import type { JobScores } from '@/lib/results/schemas/comparison'
import { readSettings } from '@/lib/system/settings'
import { alignOrigins } from './hosted/align-origins'
import { HostedStore } from './hosted/hosted-store'
import { type Found, type HostedOptions, lookUp } from './hosted/look-up'
import { orWarn } from './hosted/or-warn'
import { type OutputOptions, printNote, printResult } from './output'
import { formatComparison } from './text/comparison'
import { type WithStore, withStore } from './with-store'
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
async function findJobs(
  typedIds: string[],
  options: CompareOptions,
  inStore: WithStore,
): Promise<Map<string, Found<JobScores>>> {
  const slice = { tag: options.tag, verifier: options.verifier }
  const found = new Map<string, Found<JobScores>>()
  for (const typed of new Set(typedIds)) {
    const job = await lookUp(
      'Job',
      typed,
      options,
      {
        local: (store, id) => getJobScores(store, id, slice),
        hosted: (project) => project.getScores(typed, slice),
      },
      inStore,
    )
    found.set(typed, job)
  }
  return found
}

function nameBaseline(baseline: string, found: Map<string, Found<JobScores>>): string {
  const typed = findNamedIn(baseline, [...found.keys()])
  return typed ? found.get(typed)?.result.id + baseline.slice(typed.length) : baseline
}

/** Only a hosted project's pages have an address that others can open: for a Job read from there, or recorded to it. */
function findAddresses(found: readonly Found<JobScores>[]): TrialAddress {
  return ({ job_id, trial_id }) => {
    const site = found.find(({ result }) => result.id === job_id)?.site
    if (site) return `${site}/trials/${trial_id}`
    const [link] = readLinks(readSettings().home, job_id)
    return link ? `${link.server}/trials/${hostedTrialId(link.job_id, trial_id)}` : null
  }
}

async function loadVerdicts(
  found: readonly Found<JobScores>[],
  inStore: WithStore,
): Promise<Map<string, JudgedTrial[]>> {
  const judged = new Map<string, JudgedTrial[]>()
  for (const { result, site } of found) {
    const trials = site
      ? new HostedStore().getVerdicts(result.id)
      : inStore((store) => loadJudgedTrials(store, result.id))
    judged.set(result.id, await trials)
  }
  return judged
}

async function compare(jobIds: string[], options: CompareOptions, inStore: WithStore): Promise<void> {
  const { tag, verifier } = options
  const found = await findJobs(jobIds, options, inStore)
  const distinct = new Map([...found.values()].map((job) => [job.result.id, job]))
  const asRun = [...distinct.values()].map(({ result }) => result)
  const sites = [...new Set([...found.values()].map(({ site }) => site))]
  const baseline = options.baseline && nameBaseline(options.baseline, found)
  const query: ComparisonQuery = { baseline, tag, verifier, match: options.matchByName ? 'name' : null }
  checkSlice(asRun, query)
  const comparable = await makeComparable(asRun, query, ({ id }, request) =>
    distinct.get(id)?.site
      ? new HostedStore().getScores(id, request)
      : inStore((store) => getJobScores(store, id, request)),
  )
  const jobs = alignOrigins(comparable, ({ id }) => !!distinct.get(id)?.site)
  const comparison = compareJobs(jobs, query)
  const judged = await orWarn('Causes were not compared.', () =>
    loadVerdicts([...distinct.values()], inStore),
  )
  if (judged) comparison.causes = findComparedCauses(jobs, comparison, judged)
  if (options.html !== undefined) await writeComparisonReport([...found.values()], query, options.html)
  const gate = options.failOnRegression ? judgeGate(jobs, comparison, options.minCoverage, jobIds) : undefined

  printResult(reportComparison(comparison, gate), options, () =>
    options.markdown
      ? comparisonToMarkdown(comparison, { gate, addressOf: findAddresses([...distinct.values()]) })
      : formatComparison(comparison, query, sites, gate),
  )
  if (gate?.passed) printNote('Gate passed.')
  for (const failure of gate?.failures ?? []) printNote(`Gate failed: ${failure}`)
  if (gate?.passed === false) process.exitCode = 1
}

/** Opens the store once for all the Jobs, and not at all for hosted ones. */
export function showComparison(jobIds: string[], options: CompareOptions): Promise<void> {
  checkComparedCount(jobIds)
  if (options.hosted) return compare(jobIds, options, withStore)
  return withStore((store, sync) => compare(jobIds, options, (work) => work(store, sync)))
}
