import type { JobPlan } from '@/lib/domain/job/plan'
import { countOf, formatCount } from '@/lib/values/format'
import type { WorkSummary } from './agent-result'
import type { JobTotals } from './job-totals'
import type { AgentResult } from './schemas/result'

/** The shortfall of an Agent whose Trials are all an earlier Job's. Its figures are whole, but no new sample. */
export const REPEATED = 'carried over'

interface RanJob {
  id: string
  name: string
  tags: string[]
  created_at: string
  partial: boolean
  plan: Pick<JobPlan, 'benchmark' | 'git' | 'link' | 'sample'>
  totals: Pick<JobTotals, 'agents' | 'tasks'>
}

interface EvalRunAgent
  extends
    WorkSummary,
    Pick<AgentResult, 'name' | 'simulated' | 'score' | 'interval' | 'score_range' | 'carried'> {
  /** Why its figures are no new sample of the whole eval, such as "partial". */
  shortfall: string | null
}

/** One Job in the history of its eval. */
export interface EvalRun extends Omit<RanJob, 'plan' | 'totals'>, Pick<JobPlan, 'git'> {
  tasks: number
  /** A word for a run that did not play all that the eval then had. */
  part: string | null
  /** Its Tasks or their Verifiers are not those of the last whole run before it. */
  tasks_changed: boolean
  agents: EvalRunAgent[]
}

function partOf({ partial, plan }: RanJob): string | null {
  if (partial) return 'partial'
  if (plan.sample) return 'pilot'
  return plan.link?.trial_id ? 'one Trial' : null
}

function describeAgent(agent: AgentResult, job: RanJob, tasksChanged: boolean): EvalRunAgent {
  const {
    name,
    simulated,
    score,
    interval,
    score_range,
    latency,
    cost_per_trial,
    tokens_per_trial,
    cost_gap,
    carried,
  } = agent
  const fewer =
    agent.tasks < job.totals.tasks && `${formatCount(agent.tasks)} of ${countOf(job.totals.tasks, 'Task')}`
  // The same Trials under the same Verifiers would pass for a result that held.
  const isRepeat = job.plan.link?.kind === 'reuse' && carried === agent.trials && !tasksChanged
  const shortfall = [partOf(job), fewer, isRepeat && REPEATED].filter(Boolean).join(', ') || null
  return {
    name,
    simulated,
    score,
    interval,
    score_range,
    latency,
    cost_per_trial,
    tokens_per_trial,
    cost_gap,
    ...(carried && { carried }),
    shortfall,
  }
}

/**
 * The Jobs come oldest first. A part of a run has fewer Tasks without their having changed, so only whole runs are set
 * against each other. An edit of the eval's instructions changes every pin, and no Task.
 */
export async function describeRuns<Job extends RanJob>(
  jobs: readonly Job[],
  differOnlyInInstructions: (one: Job, other: Job) => Promise<boolean>,
): Promise<EvalRun[]> {
  async function haveOtherTasks(one: Job, other: Job): Promise<boolean> {
    if (one.totals.tasks !== other.totals.tasks) return true
    if (one.plan.benchmark.content_hash === other.plan.benchmark.content_hash) return false
    return !(await differOnlyInInstructions(one, other))
  }
  const runs: EvalRun[] = []
  let last: Job | undefined
  for (const job of jobs) {
    const { id, name, tags, created_at, partial, plan, totals } = job
    const part = partOf(job)
    const tasks_changed = !part && last !== undefined && (await haveOtherTasks(last, job))
    if (!part) last = job
    const agents = totals.agents.map((agent) => describeAgent(agent, job, tasks_changed))
    runs.push({
      id,
      name,
      tags,
      created_at,
      partial,
      git: plan.git,
      tasks: totals.tasks,
      part,
      tasks_changed,
      agents,
    })
  }
  return runs
}
