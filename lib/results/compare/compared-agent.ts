import { NO_USAGE, sumUsage, type Usage } from '@/lib/domain/spend/usage'
import { selectedUsageOf } from '@/lib/domain/trial/trial'
import { quantile } from '@/lib/stats/describe'
import type { Interval } from '@/lib/stats/interval'
import { countOf, formatCount } from '@/lib/values/format'
import { ranToItsEnd, summarizeAgent } from '../agent-result'
import type { Side } from './side'
import type { ComparedResult, ComparedTrial } from '../schemas/comparison'

/** Totals over an Agent's Trials, which add up to all that was spent on them. */
interface SpendParts {
  /** The selected executions that the Agent worked to the end. */
  agent: Usage
  /** Executions that were retried, or that a provider or a cancellation cut off. */
  failed: Usage
  verifiers: Usage
  /** The model that plays the customer. */
  environment: Usage
}

interface LatencySpread {
  min_ms: number
  p25_ms: number
  p75_ms: number
  max_ms: number
}

/** An Agent's result on the Tasks compared. */
export interface ComparedAgent extends ComparedResult {
  key: string
  /** Null unless another Agent on its Benchmark has its name. */
  job_label: string | null
  job_created_at: string
  /** How many Trials stand behind its cost and tokens. */
  metered_trials: number
  spend_parts: SpendParts
  latency_spread: LatencySpread | null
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

export function summarizeSide(
  side: Side,
  trials: readonly ComparedTrial[],
  { range, valuedTasks }: { range: Interval; valuedTasks: number },
): ComparedAgent {
  const worked = trials.filter(ranToItsEnd)
  const result = summarizeAgent({ jobId: side.job.id, agent: side.agent, trials, range })
  return {
    ...result,
    key: side.key,
    job_label: side.jobLabel,
    job_created_at: side.job.created_at,
    partial: side.job.partial,
    tasks_lacking: Math.max(0, valuedTasks - result.tasks),
    metered_trials: worked.length,
    spend_parts: splitSpend(trials),
    latency_spread: spreadOf(worked),
  }
}

/** Such as "9 of 24 Tasks", for an Agent whose score is over fewer Tasks than the others'. */
export function describeFewerTasks({ tasks, tasks_lacking }: ComparedAgent): string | null {
  return tasks_lacking > 0 ? `${formatCount(tasks)} of ${countOf(tasks + tasks_lacking, 'Task')}` : null
}
