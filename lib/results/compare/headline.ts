import { groupBy } from '../group'
import type { ComparisonVerdict, Pair } from '../schemas/comparison'
import type { Comparison } from './comparison'
import { baselineKey } from './pair'
import { labelPair } from './sentence'

const MAX_NAMED = 4
const list = new Intl.ListFormat('en-GB')

/** In the order told. Each has a form for one Agent and one for several. */
const CLAUSES: Record<ComparisonVerdict, [string, string]> = {
  better: ['is better', 'are better'],
  worse: ['is worse', 'are worse'],
  within_noise: ['is within noise', 'are within noise'],
  not_enough_data: ['has too few Tasks to tell', 'have too few Tasks to tell'],
  same_trials: ['has the same Trials', 'have the same Trials'],
  not_comparable: ['has no Task in common', 'have no Task in common'],
}

/** Where an Agent ran several times, only its last Job's pair: that is the news. The pairs are in the Jobs' order. */
export function latestPairs<Each extends Pair>(pairs: readonly Each[]): Each[] {
  return [...groupBy(pairs, ({ candidate }) => candidate).values()].flatMap((own) => own.slice(-1))
}

/** Several verdicts in one line: "Against a: b is better; c and d are within noise." */
export function summarizePairs(
  comparison: Pick<Comparison, 'benchmarks' | 'jobs'>,
  pairs: readonly Pair[],
): string {
  const [first] = pairs
  if (!first) return ''
  const isByName = new Set(pairs.map(baselineKey)).size > 1
  const jobLabel = (id: string): string | undefined =>
    comparison.jobs.find((job) => job.id === id)?.short_label
  const isOneJob = pairs.every(({ candidate_job_id }) => candidate_job_id === first.candidate_job_id)
  const isJobAgainstJob = isByName && isOneJob
  const clauses = Object.entries(CLAUSES).flatMap(([verdict, [one, several]]) => {
    const names = pairs
      .filter((pair) => pair.verdict === verdict)
      .sort((a, b) => Math.abs(b.delta ?? 0) - Math.abs(a.delta ?? 0))
      .map((pair) => (isJobAgainstJob ? pair.candidate : labelPair(comparison, pair).candidate))
    const named =
      names.length > MAX_NAMED
        ? [...names.slice(0, MAX_NAMED - 1), `${names.length - MAX_NAMED + 1} others`]
        : names
    return names.length > 0 ? `${list.format(named)} ${names.length === 1 ? one : several}` : []
  })
  const baseline = isByName ? jobLabel(first.baseline_job_id) : labelPair(comparison, first).baseline
  const opening = isJobAgainstJob ? `${jobLabel(first.candidate_job_id)} against` : 'Against'
  return `${opening} ${baseline}: ${clauses.join('; ')}.`
}
