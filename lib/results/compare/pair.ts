import { costOf } from '@/lib/domain/spend/usage'
import { selectedUsageOf } from '@/lib/domain/trial/trial'
import type { Interval } from '@/lib/stats/interval'
import {
  holm,
  judgeDifference,
  MIN_SHARED_TASKS,
  pairedDifference,
  signOfDifference,
} from '@/lib/stats/paired'
import { ratioInterval } from '@/lib/stats/ratio'
import { tasksToSettle } from '@/lib/stats/tasks-to-settle'
import { rangeOfTrials, ranToItsEnd, summarizeWork } from '../agent-result'
import { groupBy } from '../group'
import { findChanges } from './changes'
import { differencesOn } from './differences'
import { pairTasks } from './paired-tasks'
import type { Pairing } from './pairing'
import { describeRegression } from './regressions'
import type { TaskMatching } from './shared-tasks'
import { type Side, sideKey } from './side'
import type { ComparedTrial, Pair } from '../schemas/comparison'

export function candidateKey({
  candidate_job_id,
  candidate,
}: Pick<Pair, 'candidate_job_id' | 'candidate'>): string {
  return sideKey(candidate_job_id, candidate)
}

export function baselineKey({
  baseline_job_id,
  baseline,
}: Pick<Pair, 'baseline_job_id' | 'baseline'>): string {
  return sideKey(baseline_job_id, baseline)
}

/** The value of `baseline` that gives these pairs. Undefined with none. */
export function baselineOf({
  pairs,
  agents,
}: {
  pairs: readonly Pair[]
  agents: readonly unknown[]
}): string | undefined {
  const [first] = pairs
  const isByName = pairs.length < agents.length - 1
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

interface MeasuredPair {
  pair: Omit<Pair, 'p_adjusted' | 'verdict'>
  baseline: Side
  differences: number[]
}

function measurePair(pairing: Pairing, matching: TaskMatching): MeasuredPair {
  const { paired, unmatched, unvalued, same, distinct } = pairTasks(pairing, matching)
  const trialsOf = (role: keyof Pairing): TrialsByTask => {
    const attempts = groupBy(distinct[role].trials, ({ task }) => task)
    return paired.map((pair) => attempts.get(pair[role].task.name) ?? [])
  }
  const [ours, theirs] = [trialsOf('candidate'), trialsOf('baseline')]
  // A score on a Task that is left out, or another Agent's, would widen the interval.
  const range = rangeOfTrials(ours.concat(theirs).flat())
  const differences = paired.map(({ candidate, baseline }) => candidate.mean - baseline.mean)
  const lost = paired.filter((_, index) => signOfDifference(differences[index]!, range) < 0)
  const { content_hash } = pairing.candidate.agent
  const pair = {
    candidate: pairing.candidate.agent.name,
    baseline: pairing.baseline.agent.name,
    candidate_job_id: pairing.candidate.job.id,
    baseline_job_id: pairing.baseline.job.id,
    changes: findChanges(pairing),
    same_agent_pin: content_hash !== null && content_hash === pairing.baseline.agent.content_hash,
    shared_tasks: paired.length,
    left_out: [...unmatched, ...unvalued],
    tasks_without_value: unvalued.length,
    ...(same > 0 && { same_tasks: same }),
    score_range: range,
    ...(paired.length > 0 ? pairedDifference(differences, range) : NO_DIFFERENCE),
    tasks_to_settle: null,
    regressions: differencesOn(lost, distinct, range).flatMap(describeRegression),
    ...ratiosOf(ours, theirs),
  }
  return { pair, baseline: pairing.baseline, differences }
}

/** In the order given. */
export function judgePairs(pairings: readonly Pairing[], matching: TaskMatching): Pair[] {
  const measured = pairings.map((pairing) => measurePair(pairing, matching))
  const adjusted = new Map<object, number | undefined>()
  const tested = measured.filter(({ pair }) => pair.p_value !== null)
  const families = groupBy(tested, ({ baseline }) => baseline)
  for (const family of families.values()) {
    const corrected = holm(family.map(({ pair }) => pair.p_value ?? 1))
    family.forEach(({ pair }, index) => adjusted.set(pair, corrected[index]))
  }
  return measured.map(({ pair, baseline, differences }) => {
    const p_adjusted = adjusted.get(pair) ?? null
    const { shared_tasks, delta, interval, score_range } = pair
    if (pair.same_tasks && shared_tasks < MIN_SHARED_TASKS)
      return { ...pair, p_adjusted, verdict: 'same_trials' }
    if (delta !== null && interval && p_adjusted !== null) {
      const judged = judgeDifference(shared_tasks, { delta, interval }, p_adjusted)
      const tasks_to_settle =
        judged.verdict === 'within_noise'
          ? tasksToSettle(differences, score_range[1] - score_range[0], families.get(baseline)?.length)
          : null
      return { ...pair, p_adjusted, ...judged, tasks_to_settle }
    }
    return {
      ...pair,
      p_adjusted,
      verdict: pair.tasks_without_value > 0 ? 'not_enough_data' : 'not_comparable',
    }
  })
}
