import type { AgentPlan } from '@/lib/domain/job/plan'
import { type Outcome, OUTCOMES, trialValue } from '@/lib/domain/scoring/assessment'
import { describeCostGap } from '@/lib/domain/spend/format-amount'
import type { TrialSpend } from '@/lib/domain/spend/trial-spend'
import { type Amount, costOf, sumUsage, tokensOf, type Usage } from '@/lib/domain/spend/usage'
import { selectedUsageOf, sumEnvironmentSpend, type TrialState, wasCarried } from '@/lib/domain/trial/trial'
import { mean, quantile } from '@/lib/stats/describe'
import { type Interval, rangeOfScores, scoreInterval } from '@/lib/stats/interval'
import { passAtK, type PassCount, passHatK } from '@/lib/stats/pass-rates'
import { countWhere } from '@/lib/values/iterables'
import { countBy, groupBy } from './group'
import type { AgentResult, LatencySummary } from './schemas/result'

/** The part of a Trial that totals are made from. */
export type CountedTrial = Pick<
  TrialState,
  | 'agent'
  | 'task'
  | 'status'
  | 'verdict'
  | 'outcome'
  | 'score'
  | 'stop_reason'
  | 'latency_ms'
  | 'latency_is_total'
  | 'spend'
>

function sumCarried(spends: readonly TrialSpend[]): Pick<TrialSpend, 'carried'> {
  const parts = spends.flatMap(({ carried }) => carried ?? [])
  if (parts.length === 0) return {}
  const agent = sumUsage(parts.map((part) => part.agent))
  const verifiers = sumUsage(parts.map((part) => part.verifiers))
  return { carried: { agent, verifiers, ...sumEnvironmentSpend(parts.map((part) => part.environment)) } }
}

export function sumSpend(spends: readonly TrialSpend[]): TrialSpend {
  return {
    ...sumCarried(spends),
    selected: sumUsage(spends.map(({ selected }) => selected)),
    retried: sumUsage(spends.map(({ retried }) => retried)),
    verifiers: sumUsage(spends.map(({ verifiers }) => verifiers)),
    ...sumEnvironmentSpend(spends.map(({ environment }) => environment)),
  }
}

/** Each Task's mean value, by name. A Task with no value is absent, not 0. */
export function taskMeans(
  trials: readonly Pick<CountedTrial, 'task' | 'outcome' | 'score'>[],
): Map<string, number> {
  const means = new Map<string, number>()
  for (const [task, attempts] of groupBy(trials, (trial) => trial.task)) {
    const values = attempts.map(trialValue).filter((value) => value !== null)
    if (values.length > 0) means.set(task, mean(values))
  }
  return means
}

function withErrorAsZero(trial: CountedTrial): Parameters<typeof taskMeans>[0][number] {
  return trial.outcome === 'infrastructure_error' ? { task: trial.task, outcome: 'scored', score: 0 } : trial
}

function meanOrNull(values: readonly number[]): number | null {
  return values.length > 0 ? mean(values) : null
}

/** For each Task with an attempt that passed or failed. */
export function passCounts(trials: readonly CountedTrial[]): PassCount[] {
  const decided = trials.filter(
    ({ outcome, verdict }) =>
      outcome === 'agent_failure' ||
      (outcome !== 'pending' && (verdict === 'passed' || verdict === 'failed')),
  )
  return [...groupBy(decided, (trial) => trial.task).values()].map((attempts) => ({
    passed: attempts.filter(({ verdict }) => verdict === 'passed').length,
    attempts: attempts.length,
  }))
}

/** An execution cut off by a provider or by a cancellation would make its Agent look quick and cheap. */
export function ranToItsEnd({ status, outcome }: Pick<CountedTrial, 'status' | 'outcome'>): boolean {
  return status === 'succeeded' || status === 'awaiting_review' || outcome === 'agent_failure'
}

function summarizeLatency(unsorted: number[], is_total: boolean): LatencySummary | null {
  if (unsorted.length === 0) return null
  const times = new Float64Array(unsorted).sort()
  return {
    p50_ms: quantile(times, 0.5),
    p95_ms: quantile(times, 0.95),
    mean_ms: mean(times),
    trials: times.length,
    is_total,
  }
}

function perTrial(amountOf: (usage: Usage) => Amount, usage: Usage, trials: number): Amount {
  const total = amountOf(usage)
  return { ...total, value: total.value === null ? null : total.value / trials }
}

export function rangeOfTrials(trials: readonly Pick<CountedTrial, 'score'>[]): Interval {
  return rangeOfScores(trials.map(({ score }) => score).filter((score) => score !== null))
}

export function countOutcomes(trials: readonly Pick<CountedTrial, 'outcome'>[]): Record<Outcome, number> {
  const none = Object.fromEntries(OUTCOMES.map((outcome) => [outcome, 0])) as Record<Outcome, number>
  return { ...none, ...countBy(trials, (trial) => trial.outcome) }
}

interface AgentTrials {
  jobId: string
  agent: AgentPlan
  trials: readonly CountedTrial[]
  /** One range for all the Agents that are shown together. */
  range: Interval
}

export type WorkSummary = Pick<AgentResult, 'latency' | 'cost_per_trial' | 'tokens_per_trial' | 'cost_gap'>

/** The time and the usage of those Trials that ran to their end. */
export function summarizeWork(trials: readonly CountedTrial[]): WorkSummary {
  const ended = trials.filter(ranToItsEnd)
  const usage = sumUsage(ended.map(({ spend }) => selectedUsageOf(spend)))
  const times = ended.map(({ latency_ms }) => latency_ms).filter((ms) => ms !== null)
  return {
    latency: summarizeLatency(
      times,
      ended.some((trial) => trial.latency_is_total),
    ),
    cost_per_trial: perTrial(costOf, usage, ended.length),
    tokens_per_trial: perTrial(tokensOf, usage, ended.length),
    cost_gap: describeCostGap(usage),
  }
}

export function summarizeAgent({ jobId, agent, trials, range }: AgentTrials): AgentResult {
  const means = [...taskMeans(trials).values()]
  const outcomes = countOutcomes(trials)
  const verdicts = countBy(trials, (trial) => trial.verdict)
  const carried = countWhere(trials, wasCarried)
  const counts = passCounts(trials)
  const passed = counts.reduce((sum, task) => sum + task.passed, 0)
  const decided = counts.reduce((sum, task) => sum + task.attempts, 0)
  // Under a Verifier with no minimum, work can fail but never pass, and the rates would be 0 however good it is.
  const rated = verdicts.measured && !verdicts.passed ? [] : counts
  const meansWithErrorsAsZero =
    outcomes.infrastructure_error > 0 ? [...taskMeans(trials.map(withErrorAsZero)).values()] : means
  return {
    name: agent.name,
    job_id: jobId,
    model: agent.model,
    simulated: agent.simulated,
    score: meanOrNull(means),
    interval: means.length > 0 ? scoreInterval(means, range) : null,
    score_range: range,
    score_errors_as_zero: meanOrNull(meansWithErrorsAsZero),
    pass_rate: meanOrNull(rated.map((task) => task.passed / task.attempts)),
    passes: { passed, failed: decided - passed, tasks: counts.length },
    tasks: means.length,
    trials: trials.length,
    ...(carried > 0 && { carried }),
    outcomes,
    verdicts,
    stop_reasons: countBy(trials, (trial) => trial.stop_reason),
    pass_at_k: passAtK(rated),
    pass_hat_k: passHatK(rated),
    ...summarizeWork(trials),
    spend: sumSpend(trials.map(({ spend }) => spend)),
  }
}
