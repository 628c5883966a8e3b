import type { JobStatus } from '@/lib/domain/job/status'
import type { GitState, JobPlan, JobSample } from '@/lib/domain/job/plan'
import type { HoldUp } from '@/lib/domain/job/queued-run'
import { agentSpendOf, type CarriedSpend, type TrialSpend, type TrialState } from '@/lib/domain/trial/trial'
import { NO_USAGE, type Usage } from '@/lib/domain/spend/usage'
import type { AgentResult } from './agent-result'
import type { JobTotals } from './job-totals'
import { type BusyTimes, type Projection, projectJob } from './projection'
import { errorsChangeOrder } from './ranking'
import type { RescoreReport } from './rescore-report'
import { reportSource, type SourceReport } from './source-figures'

/** Covers every execution. */
export interface UsageReport {
  agent: Usage
  /** Only in a rescore: what the original paid for, which the other parts leave out. */
  carried_over?: CarriedSpend
  verifiers: Usage
  environment: Usage
}

/** A Trial in the public JSON. Fields may be added, but never renamed or removed. */
export interface TrialReport extends Pick<
  TrialState,
  | 'id'
  | 'task'
  | 'agent'
  | 'attempt'
  | 'status'
  | 'verdict'
  | 'outcome'
  | 'score'
  | 'reason'
  | 'error_code'
  | 'stop_reason'
  | 'terminated'
  | 'truncated'
  | 'step_reward_total'
  | 'latency_ms'
> {
  job_id: string
  usage: UsageReport
}

export interface JobStanding {
  id: string
  name: string
  status: JobStatus
  interrupted: boolean
  /** The runner ended it before every Trial was played, such as at its spend cap. */
  stopped: boolean
  /** Not every planned Trial was played, so no figure of it is the whole Job's. */
  partial: boolean
  /** Why it ended early. */
  ending_reason: string | null
}

/** A Job in the public JSON. */
export interface JobReport extends JobStanding {
  tags: string[]
  git: GitState | null
  /** These two are null unless the Job is a pilot. */
  sample: JobSample | null
  projection: Projection | null
  agents: AgentResult[]
  /** The Agents would stand in another order if infrastructure errors counted as 0. */
  errors_change_order: boolean
  simulated_judges: string[]
  /** Only for a conversation. */
  customer?: JobPlan['customer']
  /** For an imported Job, what its producer said of it. */
  source: SourceReport | null
  /** Only for a rescore, and only from the store. */
  rescore?: RescoreReport
  /** Only for a queued Job that no worker is taking. */
  hold_up?: HoldUp
  usage: UsageReport
  trials: TrialReport[]
}

function reportUsage(spend: TrialSpend): UsageReport {
  return {
    agent: agentSpendOf(spend),
    ...(spend.carried && { carried_over: spend.carried }),
    verifiers: spend.verifiers,
    environment: spend.environment ?? NO_USAGE,
  }
}

export function reportTrial(jobId: string, trial: TrialState): TrialReport {
  return {
    id: trial.id,
    job_id: jobId,
    task: trial.task,
    agent: trial.agent,
    attempt: trial.attempt,
    status: trial.status,
    verdict: trial.verdict,
    outcome: trial.outcome,
    score: trial.score,
    reason: trial.reason,
    error_code: trial.error_code,
    stop_reason: trial.stop_reason,
    terminated: trial.terminated,
    truncated: trial.truncated,
    step_reward_total: trial.step_reward_total,
    latency_ms: trial.latency_ms,
    usage: reportUsage(trial.spend),
  }
}

export function reportJob(
  job: JobStanding & { plan: JobPlan; tags?: string[] },
  totals: JobTotals,
  trials: readonly TrialState[],
  busyTimes: BusyTimes,
): JobReport {
  const { id, name, tags = job.plan.tags, status, interrupted, stopped, partial, ending_reason } = job
  return {
    id,
    name,
    tags,
    status,
    interrupted,
    stopped,
    partial,
    ending_reason,
    git: job.plan.git ?? null,
    sample: job.plan.sample ?? null,
    projection: projectJob(job.plan, trials, busyTimes),
    agents: totals.agents,
    errors_change_order: errorsChangeOrder(totals.agents),
    simulated_judges: totals.simulated_judges,
    ...(totals.customer && { customer: totals.customer }),
    source: reportSource(job.plan.origin, totals.agents),
    usage: reportUsage(totals.spend),
    trials: trials.map((trial) => reportTrial(id, trial)),
  }
}
