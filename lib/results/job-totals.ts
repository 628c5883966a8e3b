import type { Verdict } from '@/lib/domain/assessment'
import type { StatusCounts } from '@/lib/domain/job-status'
import type { JobPlan } from '@/lib/domain/plan'
import type { CarriedSpend, TrialSpend } from '@/lib/domain/trial'
import { costOf, NO_USAGE, sumUsage, type Usage } from '@/lib/domain/usage'
import { type AgentResult, type CountedTrial, rangeOfTrials, summarizeAgent, sumSpend } from './agent-result'
import { countBy, groupBy } from './group'

/** Everything that is counted about a Job. It derives from the Trials alone. */
export interface JobTotals {
  trials: number
  tasks: number
  statuses: StatusCounts
  /** In the plan's order. */
  agents: AgentResult[]
  spend: TrialSpend
  /** The names of the judges whose grades and prices are made up. */
  simulated_judges: string[]
  customer?: JobPlan['customer']
}

export function simulatedJudgesOf({ verifiers }: Pick<JobPlan, 'verifiers'>): string[] {
  return verifiers.filter(({ simulated }) => simulated).map(({ name }) => name)
}

export function totalJob(job: JobPlan, trials: readonly CountedTrial[]): JobTotals {
  const byAgent = groupBy(trials, (trial) => trial.agent)
  const range = rangeOfTrials(trials)
  const agents = job.agents.map((agent) =>
    summarizeAgent({ jobId: job.id, agent, trials: byAgent.get(agent.name) ?? [], range }),
  )
  return {
    trials: trials.length,
    tasks: new Set(trials.map((trial) => trial.task)).size,
    statuses: countBy(trials, (trial) => trial.status),
    agents,
    spend: sumSpend(agents.map(({ spend }) => spend)),
    simulated_judges: simulatedJudgesOf(job),
    ...(job.customer && { customer: job.customer }),
  }
}

export function wholeSpend({ selected, retried, verifiers, environment = NO_USAGE }: TrialSpend): Usage {
  return sumUsage([selected, retried, verifiers, environment])
}

/** All that a rescore took over from its original. It is no part of the whole spend. */
export function carriedSpend({ agent, verifiers, environment = NO_USAGE }: CarriedSpend): Usage {
  return sumUsage([agent, verifiers, environment])
}

/** Highest score first; Agents without one last. */
export function rankAgents<Agent extends AgentResult>(agents: readonly Agent[]): Agent[] {
  return agents.toSorted((a, b) => (b.score ?? -Number.MAX_VALUE) - (a.score ?? -Number.MAX_VALUE))
}

export function countVerdict({ agents }: JobTotals, verdict: Verdict): number {
  return agents.reduce((sum, agent) => sum + (agent.verdicts[verdict] ?? 0), 0)
}

/** Each is the figure that the Jobs list shows. */
export interface ListedFigures extends Pick<JobTotals, 'statuses' | 'trials'> {
  score: number | null
  errors: number
  spend: number | null
}

export function listedFiguresOf(totals: JobTotals): ListedFigures {
  return {
    statuses: totals.statuses,
    trials: totals.trials,
    score: rankAgents(totals.agents)[0]?.score ?? null,
    errors: countVerdict(totals, 'error'),
    spend: costOf(wholeSpend(totals.spend)).value,
  }
}

/** Spend that includes a simulated model's rests on made-up prices, and must say so. */
export function hasSimulatedSpend(
  job: JobPlan | Pick<JobTotals, 'agents' | 'simulated_judges' | 'customer'>,
): boolean {
  const judges = 'verifiers' in job ? simulatedJudgesOf(job) : job.simulated_judges
  return judges.length > 0 || job.customer?.simulated === true || job.agents.some((agent) => agent.simulated)
}
