import type { AgentPlan } from '@/lib/domain/job/plan'
import { deriveId } from '@/lib/values/hash'
import { invalidAt } from '../files/parse'
import type { SourceFolder } from '../files/source-folder'
import { orWarn, type Warn } from '../import/import-format'
import type { Plan, PlannedTask } from './plan'
import type { FoundTrial, PlannedTrial } from './trial'
import { readExecutions } from './trial-folder'

interface Survey {
  /** In the order of Agent, Task and attempt. */
  trials: FoundTrial[]
  /** How often the Job was started again. */
  resumes: number
  startedAt: string | null
  completedAt: string | null
}

export interface JobLookup extends Plan {
  jobId: string
  agentOf(digest: string | null): AgentPlan | undefined
}

/** The id follows from the plan alone, so a Trial has it before its folder exists. */
export function planTrial(
  { jobId }: JobLookup,
  agent: AgentPlan,
  task: PlannedTask,
  attempt: number,
): PlannedTrial {
  const place = { agent: agent.name, task: task.plan.name, attempt }
  return { agent, task, trial: { id: deriveId('trl', { jobId, ...place }), ...place } }
}

/** Finds each Trial's Agent, Task and attempt. Nothing else is kept, so that a whole Job fits in memory. */
export function surveyTrials(jobFolder: SourceFolder, lookup: JobLookup, warn: Warn): Survey {
  const found = new Map<string, FoundTrial>()
  const byName = new Map(lookup.tasks.map((task) => [task.plan.name, task]))
  const order = new Map<object, number>(
    [...lookup.agents, ...lookup.tasks].map((each, index) => [each, index]),
  )
  const times: string[] = []
  let resumes = 0

  function add(folder: SourceFolder): void {
    const receipts = readExecutions(folder, warn).map(({ result }) => result.receipt)
    const last = receipts.at(-1)
    if (!last) return
    const refuse = (cause: string): Error => invalidAt(folder.placeOf('.'), cause)
    const task = last.task_pin
      ? byName.get(last.task_pin.name)
      : lookup.tasks.find(({ plan }) => plan.pin.content_hash === last.task_digest)
    if (!task) throw refuse("its receipt names none of the Job's Tasks.")
    const agent = lookup.agentOf(last.agent_digest)
    if (!agent) throw refuse("its receipt's agent_digest is that of none of the Job's Agents.")
    const planned = planTrial(lookup, agent, task, last.attempt)
    const twin = found.get(planned.trial.id)
    if (twin) throw refuse(`it has the same Agent, Task and attempt as ${twin.folder.name}.`)
    found.set(planned.trial.id, { ...planned, folder })
    times.push(
      ...receipts.flatMap(({ started_at, completed_at }) => [started_at ?? [], completed_at ?? []].flat()),
    )
    resumes = Math.max(resumes, receipts.slice(1).filter(({ retry_count }) => retry_count === 0).length)
  }

  for (const path of jobFolder.list('trials').folders) {
    orWarn(warn, 'The Trial is left out.', () => add(jobFolder.within(path)))
  }
  const gap = (a: object, b: object): number => (order.get(a) ?? 0) - (order.get(b) ?? 0)
  const trials = [...found.values()].sort(
    (a, b) => gap(a.agent, b.agent) || gap(a.task, b.task) || a.trial.attempt - b.trial.attempt,
  )
  times.sort()
  return { trials, resumes, startedAt: times[0] ?? null, completedAt: times.at(-1) ?? null }
}
