import { costOf } from '@/lib/domain/spend/usage'
import { selectedUsageOf } from '@/lib/domain/trial/trial'
import type { Interval } from '@/lib/stats/interval'
import { holm, judgeDifference, pairedDifference } from '@/lib/stats/paired'
import { ratioInterval } from '@/lib/stats/ratio'
import { rangeOfTrials, ranToItsEnd, summarizeWork } from '../agent-result'
import { groupBy } from '../group'
import { pairTasks } from './paired-tasks'
import type { Pairing } from './pairing'
import type { TaskMatching } from './shared-tasks'
import { sideKey } from './side'
import type { ComparedTrial, Pair } from '../schemas/comparison'

export function candidateKey({ candidate_job_id, candidate }: Pair): string {
  return sideKey(candidate_job_id, candidate)
}

export function baselineKey({ baseline_job_id, baseline }: Pair): string {
  return sideKey(baseline_job_id, baseline)
}

/** The value of `baseline` that gives these pairs. Undefined with none. */
export function baselineOf(pairs: readonly Pair[]): string | undefined {
  const [first] = pairs
  const isByName = new Set(pairs.map(baselineKey)).size > 1
  return first && (isByName ? first.baseline_job_id : baselineKey(first))
}

type Ratios = Pick<Pair, `${'cost' | 'latency'}_ratio${'' | '_interval'}` | 'cost_ratio_estimated'>

/** One side's Trials, for each of the paired Tasks. */
type TrialsByTask = ComparedTrial[][]

function ratioOf(ours: number | null | undefined, theirs: number | null | undefined): number | null {
  return typeof ours === 'number' && theirs ? ours / theirs : null
}

function costOfTrial({ spend }: ComparedTrial): number {
  return costOf(selectedUsageOf(spend)).value ?? 0
}

function ratiosOf(candidate: TrialsByTask, baseline: TrialsByTask): Ratios {
  const [ours, theirs] = [summarizeWork(candidate.flat()), summarizeWork(baseline.flat())]
  const costs = [ours.cost_per_trial, theirs.cost_per_trial]
  const cost_ratio = costs.some(({ partial }) => partial)
    ? null
    : ratioOf(ours.cost_per_trial.value, theirs.cost_per_trial.value)
  const timedAlike = ours.latency?.is_total === theirs.latency?.is_total
  // A median of 0 ms is below what the clock can tell, on either side.
  const latency_ratio = timedAlike ? ratioOf(ours.latency?.p50_ms || null, theirs.latency?.p50_ms) : null
  const intervalOf = (
    figure: 'mean' | 'median',
    valueOf: (trial: ComparedTrial) => number | null,
  ): Interval | null => {
    const valuesOf = (tasks: TrialsByTask): number[][] =>
      tasks.map((attempts) => attempts.filter(ranToItsEnd).flatMap((trial) => valueOf(trial) ?? []))
    return ratioInterval(figure, valuesOf(candidate), valuesOf(baseline))
  }
  return {
    cost_ratio,
    cost_ratio_interval: cost_ratio ? intervalOf('mean', costOfTrial) : null,
    cost_ratio_estimated: cost_ratio !== null && costs.some(({ estimated }) => estimated),
    latency_ratio,
    latency_ratio_interval: latency_ratio ? intervalOf('median', ({ latency_ms }) => latency_ms) : null,
  }
}

const NO_DIFFERENCE = { delta: null, interval: null, p_value: null, wins: 0, losses: 0, ties: 0 }

function measurePair(pairing: Pairing, matching: TaskMatching): Omit<Pair, 'p_adjusted' | 'verdict'> {
  const { paired, unmatched, unvalued } = pairTasks(pairing, matching)
  const trialsOf = (role: keyof Pairing): TrialsByTask => {
    const attempts = groupBy(pairing[role].trials, ({ task }) => task)
    return paired.map((pair) => attempts.get(pair[role].task.name) ?? [])
  }
  const [ours, theirs] = [trialsOf('candidate'), trialsOf('baseline')]
  // A score on a Task that is left out, or another Agent's, would widen the interval.
  const range = rangeOfTrials(ours.concat(theirs).flat())
  const differences = paired.map(({ candidate, baseline }) => candidate.mean - baseline.mean)
  return {
    candidate: pairing.candidate.agent.name,
    baseline: pairing.baseline.agent.name,
    candidate_job_id: pairing.candidate.job.id,
    baseline_job_id: pairing.baseline.job.id,
    shared_tasks: paired.length,
    left_out: [...unmatched, ...unvalued],
    tasks_without_value: unvalued.length,
    score_range: range,
    ...(paired.length > 0 ? pairedDifference(differences, range) : NO_DIFFERENCE),
    ...ratiosOf(ours, theirs),
  }
}

/** In the order given. */
export function judgePairs(pairings: readonly Pairing[], matching: TaskMatching): Pair[] {
  const measured = pairings.map((pairing) => ({
    baseline: pairing.baseline,
    pair: measurePair(pairing, matching),
  }))
  const adjusted = new Map<object, number | undefined>()
  const tested = measured.filter(({ pair }) => pair.p_value !== null)
  for (const family of groupBy(tested, ({ baseline }) => baseline).values()) {
    const corrected = holm(family.map(({ pair }) => pair.p_value ?? 1))
    family.forEach(({ pair }, index) => adjusted.set(pair, corrected[index]))
  }
  return measured.map(({ pair }) => {
    const p_adjusted = adjusted.get(pair) ?? null
    const { shared_tasks, delta, interval } = pair
    if (delta !== null && interval && p_adjusted !== null) {
      return { ...pair, p_adjusted, ...judgeDifference(shared_tasks, { delta, interval }, p_adjusted) }
    }
    return {
      ...pair,
      p_adjusted,
      verdict: pair.tasks_without_value > 0 ? 'not_enough_data' : 'not_comparable',
    }
  })
}
