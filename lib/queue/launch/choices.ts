import { TrialbookError } from '@/lib/domain/errors'
import type { EvalChoices, NewJobRequest } from '@/lib/domain/job/launch'
import type { Overrides } from '@/lib/domain/job/overrides'
import { selectAll, type Selection } from '@/lib/runner/jobs/selection'
import type { EvalPlan } from '@/lib/runner/plan'
import { oneLine } from '@/lib/values/format'
import { digestOfValue } from '@/lib/values/hash'
import { askedIn, SAMPLED_TASKS, withoutSharedOpening } from '@/lib/viewing/task-text'

/** Short, since every Task of the eval is sent to the page. */
const START_LENGTH = 60

function digestOfLists(plan: EvalPlan): string {
  const { agents, tasks } = selectAll(plan)
  return digestOfValue({ agents, tasks })
}

export function choicesOf(plan: EvalPlan): Omit<EvalChoices, 'reusable'> {
  const { name, agents, attempts } = plan.job
  const first = [...plan.tasks.values()].slice(0, SAMPLED_TASKS).map(askedIn)
  return {
    name,
    attempts,
    agents: agents.map(({ name, model, simulated }) => ({ name, model, simulated })),
    tasks: Array.from(plan.tasks.values(), (task) => ({
      name: task.name,
      start: oneLine(withoutSharedOpening(askedIn(task), first), START_LENGTH),
      tags: task.tags,
    })),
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

/** Names no Tasks when all are chosen, since there may be thousands. */
export function overridesFor(whole: EvalPlan, { agents, tasks, attempts }: Selection): Overrides {
  return { agents, attempts, ...(tasks.length < whole.tasks.size && { tasks }) }
}
