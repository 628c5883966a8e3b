import { pinBenchmark } from '@/lib/domain/job/pins'
import { mapByName } from '@/lib/values/iterables'
import type { EvalPlan } from '../plan'

/** The part of an eval that a Job runs. */
export interface Selection {
  agents: string[]
  tasks: string[]
  attempts: number
}

export function selectAll({ job: { agents, attempts }, tasks }: EvalPlan): Selection {
  return {
    agents: agents.map(({ name }) => name),
    tasks: Array.from(tasks.values(), ({ name }) => name),
    attempts,
  }
}

function keep<Item extends { name: string }>(items: Item[], names: string[]): Item[] {
  const wanted = new Set(names)
  return items.filter(({ name }) => wanted.has(name))
}

/** The very plan that the eval gives when it is loaded with the selection as overrides, which spares loading it again. */
export function narrowPlan({ job, tasks: all }: EvalPlan, selection: Selection): EvalPlan {
  const tasks = keep([...all.values()], selection.tasks)
  const benchmark = { ...job.benchmark, content_hash: pinBenchmark(tasks.map(({ pin }) => pin.content_hash)) }
  const agents = keep(job.agents, selection.agents)
  return { job: { ...job, agents, benchmark, attempts: selection.attempts }, tasks: mapByName(tasks) }
}
