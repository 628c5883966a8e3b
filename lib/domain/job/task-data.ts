import { digestOfValue } from '@/lib/values/hash'
import { toText } from '@/lib/values/json'
import { questionOf } from '../trial/content-parts'
import { pinTask } from './pins'
import type { JobPlan, TaskPlan } from './plan'

// A Task's pin and its stored `instructions` both include the eval's instructions. These take the two apart again.

type Origin = Pick<JobPlan, 'origin'>

/** An import's source may pin more than the plan holds. */
function holdsAllData({ origin }: Origin, { input }: TaskPlan): boolean {
  return origin.kind === 'run' && input !== undefined
}

/** A digest of what the Task's author gave, without the eval's instructions. Null for an import. */
export function digestOwnData(job: Origin, task: TaskPlan): string | null {
  const { name, input, expected, metadata } = task
  return holdsAllData(job, task) ? digestOfValue({ name, input, expected, metadata }) : null
}

/** The pin that the Task would have whatever the eval's instructions were. */
export function pinWithoutInstructions(job: Origin, task: TaskPlan): string {
  const data = digestOwnData(job, task)
  return data === null ? task.pin.content_hash : pinTask({ ...task.pin, data }).content_hash
}

/** What the eval told every Agent, from any one of its Tasks. Null for an import. */
export function evalInstructionsOf(job: Origin, task: TaskPlan): string | null {
  if (!holdsAllData(job, task)) return null
  const text = task.instructions ?? ''
  for (const question of [questionOf(task.input), toText(task.input)]) {
    if (question && `\n\n${text}`.endsWith(`\n\n${question}`)) return text.slice(0, -question.length - 2)
  }
  return text
}
