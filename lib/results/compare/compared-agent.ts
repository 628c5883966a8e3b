import { selectedUsageOf } from '@/lib/domain/trial/trial'
import { NO_USAGE, sumUsage, type Usage } from '@/lib/domain/spend/usage'
import { mean, quantile } from '@/lib/stats/describe'
import type { Interval } from '@/lib/stats/interval'
import { type AgentResult, ranToItsEnd, summarizeAgent, taskMeans } from '../agent-result'
import type { ComparedTrial, Side } from './side'

/** Totals over an Agent's Trials, which add up to all that was spent on them. */
export interface SpendParts {
  /** The selected executions that the Agent worked to the end. */
  agent: Usage
  /** Executions that were retried, or that a provider or a cancellation cut off. */
  failed: Usage
  verifiers: Usage
  /** The model that plays the customer. */
  environment: Usage
}

export interface LatencySpread {
  min_ms: number
  p25_ms: number
  p75_ms: number
  max_ms: number
}

/** An Agent's result on the Tasks compared. */
export interface ComparedAgent extends AgentResult {
  key: string
  /** Null unless another Agent on its Benchmark has its name. */
  job_label: string | null
  job_created_at: string
  /** How many Trials stand behind its cost and tokens. */
  metered_trials: number
  spend_parts: SpendParts
  latency_spread: LatencySpread | null
  /** The score if every infrastructure error counted as 0. */
  score_errors_as_zero: number | null
}

function* verifierUsages(trials: readonly ComparedTrial[]): Generator<Usage> {
  for (const { spend } of trials) {
    yield spend.verifiers
    if (spend.carried) yield spend.carried.verifiers
  }
}

function splitSpend(trials: readonly ComparedTrial[]): SpendParts {
  const cutOff = trials.filter((trial) => !ranToItsEnd(trial)).map(({ spend }) => selectedUsageOf(spend))
  return {
    agent: sumUsage(trials.filter(ranToItsEnd).map(({ spend }) => selectedUsageOf(spend))),
    failed: sumUsage(trials.map(({ spend }) => spend.retried).concat(cutOff)),
    verifiers: sumUsage(verifierUsages(trials)),
    environment: sumUsage(
      trials.map(({ spend }) => spend.environment ?? spend.carried?.environment ?? NO_USAGE),
    ),
  }
}

function spreadOf(worked: readonly ComparedTrial[]): LatencySpread | null {
  const times = new Float64Array(
    worked.map(({ latency_ms }) => latency_ms).filter((ms) => ms !== null),
  ).sort()
  if (times.length === 0) return null
  return {
    min_ms: quantile(times, 0),
    p25_ms: quantile(times, 0.25),
    p75_ms: quantile(times, 0.75),
    max_ms: quantile(times, 1),
  }
}

function scoreWithErrorsAsZero(trials: readonly ComparedTrial[]): number | null {
  const harsh = trials.map((trial) =>
    trial.outcome === 'infrastructure_error'
      ? { task: trial.task, outcome: 'scored' as const, score: 0 }
      : trial,
  )
  const means = [...taskMeans(harsh).values()]
  return means.length > 0 ? mean(means) : null
}

export function summarizeSide(side: Side, trials: readonly ComparedTrial[], range: Interval): ComparedAgent {
  const worked = trials.filter(ranToItsEnd)
  return {
    ...summarizeAgent({ jobId: side.job.id, agent: side.agent, trials, range }),
    key: side.key,
    job_label: side.jobLabel,
    job_created_at: side.job.created_at,
    metered_trials: worked.length,
    spend_parts: splitSpend(trials),
    latency_spread: spreadOf(worked),
    score_errors_as_zero: scoreWithErrorsAsZero(trials),
  }
}
