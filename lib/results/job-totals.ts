import type { Verdict } from '@/lib/domain/scoring/assessment'
import type { StatusCounts } from '@/lib/domain/job/status'
import type { JobPlan } from '@/lib/domain/job/plan'
import type { CarriedSpend, TrialSpend } from '@/lib/domain/trial/trial'
import { costOf, NO_USAGE, sumUsage, type Usage } from '@/lib/domain/spend/usage'
import { rangeOfScores } from '@/lib/stats/interval'
import { AgentCount, type AgentResult, type CountedTrial, rangeOfTrials, sumSpend } from './agent-result'
import { countBy, groupBy } from './group'

const MIN_TRIALS_PER_PART = 500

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

/** Trials among which are all those of their Tasks. */
interface Part {
  trials: readonly CountedTrial[]
  tasks: number
}

/** Cuts only where every Task so far has all of its Trials, so Trials in any other order make one large part. */
function* inWholeTasks(job: JobPlan, trials: Iterable<CountedTrial>): Generator<Part> {
  const trialsPerTask = job.agents.length * job.attempts
  let part: CountedTrial[] = []
  const tasks = new Set<string>()
  for (const trial of trials) {
    part.push(trial)
    tasks.add(trial.task)
    if (part.length < MIN_TRIALS_PER_PART || part.length !== tasks.size * trialsPerTask) continue
    yield { trials: part, tasks: tasks.size }
    part = []
    tasks.clear()
  }
  yield { trials: part, tasks: tasks.size }
}

function totalParts(job: JobPlan, parts: Iterable<Part>): JobTotals {
  const counts = job.agents.map((agent) => ({ agent, count: new AgentCount() }))
  const counted = { trials: 0, tasks: 0, statuses: {} as StatusCounts }
  let range = rangeOfTrials([])
  for (const { trials, tasks } of parts) {
    const byAgent = groupBy(trials, (trial) => trial.agent)
    for (const { agent, count } of counts) count.add(byAgent.get(agent.name) ?? [])
    counted.trials += trials.length
    counted.tasks += tasks
    countBy(trials, (trial) => trial.status, counted.statuses)
    range = rangeOfScores([...range, ...rangeOfTrials(trials)])
  }
  const agents = counts.map(({ agent, count }) => count.summarize({ jobId: job.id, agent, range }))
  return {
    ...counted,
    agents,
    spend: sumSpend(agents.map(({ spend }) => spend)),
    simulated_judges: simulatedJudgesOf(job),
    ...(job.customer && { customer: job.customer }),
  }
}

export function totalJob(job: JobPlan, trials: readonly CountedTrial[]): JobTotals {
  return totalParts(job, [{ trials, tasks: new Set(trials.map((trial) => trial.task)).size }])
}

/** The same for a Job that the runner planned, Task by Task, holding few of its Trials at a time. */
export function totalRun(job: JobPlan, trials: Iterable<CountedTrial>): JobTotals {
  return totalParts(job, inWholeTasks(job, trials))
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
