import type { AgentPlan } from '@/lib/domain/plan'
import {
  type AgentResult,
  type CountedTrial,
  rangeOfTrials,
  ranToItsEnd,
  summarizeAgent,
  taskMeans,
} from './agent-result'
import { groupBy } from './group'
import { type JobTasks, type LeftOutTask, matchTasks } from './shared-tasks'

export const MAX_COMPARED_JOBS = 50

export interface JobToCompare extends JobTasks {
  name: string
  agents: readonly AgentPlan[]
  trials: readonly CountedTrial[]
}

export interface LabelledJob {
  id: string
  /** Its name, with the start of its id where another Job shown has that name too. */
  label: string
}

/** An Agent's result on the shared Tasks alone. */
export interface ComparedAgent extends AgentResult {
  /** Null when only one Job is compared. */
  job_label: string | null
  /** How many Trials stand behind its cost and tokens. */
  metered_trials: number
}

export interface Comparison {
  jobs: LabelledJob[]
  shared_tasks: number
  left_out: LeftOutTask[]
  /** Some shared Task has a value from one Agent and none from another. */
  uneven: boolean
  /** In the order of the Jobs, then of their plans. Empty when no Task is shared. */
  agents: ComparedAgent[]
}

type NamedJob = Pick<JobToCompare, 'id' | 'name'>

export function labelJob({ id, name }: NamedJob, among: readonly NamedJob[]): string {
  const hasNamesake = among.some((other) => other.name === name && other.id !== id)
  // The id goes first, since a long label is cut at its end.
  return hasNamesake ? `${id.slice(0, 12)} ${name}` : name
}

function narrowTo(shared: ReadonlySet<string>, job: JobToCompare): JobToCompare {
  const tasks = job.tasks.filter(({ pin }) => shared.has(pin.content_hash))
  const names = new Set(tasks.map(({ name }) => name))
  return { ...job, tasks, trials: job.trials.filter(({ task }) => names.has(task)) }
}

function compareAgents(jobs: readonly JobToCompare[]): ComparedAgent[] {
  const range = rangeOfTrials(jobs.flatMap(({ trials }) => trials))
  return jobs.flatMap((job) => {
    const byAgent = groupBy(job.trials, (trial) => trial.agent)
    return job.agents.map((agent) => {
      const trials = byAgent.get(agent.name) ?? []
      return {
        ...summarizeAgent({ jobId: job.id, agent, trials, range }),
        job_label: jobs.length > 1 ? labelJob(job, jobs) : null,
        metered_trials: trials.filter(ranToItsEnd).length,
      }
    })
  })
}

/** For each Agent, the pins of the Tasks behind its score, as one text. */
function scoredPins({ agents, tasks, trials }: JobToCompare): string[] {
  return agents.map((agent) => {
    const means = taskMeans(trials.filter((trial) => trial.agent === agent.name))
    const pins = tasks.filter(({ name }) => means.has(name)).map(({ pin }) => pin.content_hash)
    return pins.sort().join()
  })
}

/** Sets the Jobs' Agents side by side, on the Tasks whose pins are equal in all of the Jobs. */
export function compareJobs(jobs: readonly JobToCompare[]): Comparison {
  const { shared, leftOut } = matchTasks(jobs)
  const narrowed = jobs.map((job) => narrowTo(shared, job))
  return {
    jobs: jobs.map((job) => ({ id: job.id, label: labelJob(job, jobs) })),
    // Tasks are counted as a score counts them, by name, and two names may have one pin.
    shared_tasks: Math.max(0, ...narrowed.map(({ tasks }) => tasks.length)),
    left_out: leftOut,
    uneven: new Set(narrowed.flatMap(scoredPins)).size > 1,
    agents: shared.size > 0 ? compareAgents(narrowed) : [],
  }
}
