import { TrialbookError } from '@/lib/domain/errors'
import { digestOfValue } from '@/lib/domain/values/hash'
import type { EvalChoices, NewJobRequest } from '@/lib/domain/job/launch'
import type { Overrides } from '@/lib/domain/job/overrides'
import { mapByName } from '@/lib/domain/values/iterables'
import { pinBenchmark } from '@/lib/domain/job/pins'
import type { EvalPlan } from '@/lib/runner/plan'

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

function digestOfLists(plan: EvalPlan): string {
  const { agents, tasks } = selectAll(plan)
  return digestOfValue({ agents, tasks })
}

export function choicesOf(plan: EvalPlan): EvalChoices {
  const { name, agents, attempts } = plan.job
  return {
    name,
    attempts,
    agents: agents.map(({ name, model, simulated }) => ({ name, model, simulated })),
    tasks: Array.from(plan.tasks.values(), ({ name, tags }) => ({ name, tags })),
    digest: digestOfLists(plan),
  }
}

function pick(names: string[], positions: number[]): string[] {
  const picked = [...new Set(positions)].map((position) => names[position])
  if (picked.every((name) => name !== undefined)) return picked
  throw new TrialbookError('invalid_input', 'The eval has no such Agent or Task.')
}

export function readSelection(
  plan: EvalPlan,
  { file, choice, attempts = plan.job.attempts }: NewJobRequest,
): Selection {
  const all = selectAll(plan)
  if (!choice) return { ...all, attempts }
  if (choice.digest !== digestOfLists(plan)) {
    const problem = `The Agents or Tasks of ${file} have changed since they were listed.`
    throw new TrialbookError('conflict', `${problem} Reload the page, and choose again.`)
  }
  return { agents: pick(all.agents, choice.agents), tasks: pick(all.tasks, choice.tasks), attempts }
}

function keep<Item extends { name: string }>(items: Item[], names: string[]): Item[] {
  const wanted = new Set(names)
  return items.filter(({ name }) => wanted.has(name))
}

/** The very plan that the eval gives when it is loaded with `overridesFor`, which spares loading it again. */
export function narrowPlan({ job, tasks: all }: EvalPlan, selection: Selection): EvalPlan {
  const tasks = keep([...all.values()], selection.tasks)
  const benchmark = { ...job.benchmark, content_hash: pinBenchmark(tasks.map(({ pin }) => pin.content_hash)) }
  const agents = keep(job.agents, selection.agents)
  return { job: { ...job, agents, benchmark, attempts: selection.attempts }, tasks: mapByName(tasks) }
}

/** Names no Tasks when all are chosen, since there may be thousands. */
export function overridesFor(whole: EvalPlan, { agents, tasks, attempts }: Selection): Overrides {
  return { agents, attempts, ...(tasks.length < whole.tasks.size && { tasks }) }
}
