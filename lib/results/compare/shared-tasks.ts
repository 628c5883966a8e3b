import type { TaskPin } from '@/lib/domain/job/plan'
import { groupBy } from '../group'
import type { ComparisonReport, LeftOutTask } from '../schemas/comparison'

export interface PinnedTask {
  name: string
  pin: TaskPin
}

interface JobTasks {
  id: string
  tasks: readonly PinnedTask[]
}

const PIN_PARTS: PinPart[] = ['data', 'environment', 'verifiers']
export type PinPart = LeftOutTask['differs'][number]

/** Matching by name sets aside the pins, and so may compare different work. */
export const TASK_MATCHINGS = ['pin', 'name'] as const
export type TaskMatching = ComparisonReport['match']

interface TaskMatch {
  /** Tasks of two Jobs are the same Task when their keys are equal. */
  keyOf: (task: PinnedTask) => string
  /** The keys that every Job has. */
  shared: Set<string>
  /** In the order of their names, as is `mismatched`. */
  leftOut: LeftOutTask[]
  /** Matched by name although their pins differ. */
  mismatched: LeftOutTask[]
}

function differsIn(pins: readonly TaskPin[], part: keyof TaskPin): boolean {
  const known = pins.map((pin) => pin[part]).filter((digest) => digest !== null)
  return known.some((digest) => digest !== known[0])
}

/** Some sources hash a Task as a whole. That hash is stored as `data`, but any part may have changed it. */
function isInParts({ environment, verifiers }: TaskPin): boolean {
  return environment !== null || verifiers !== null
}

/** A Task is identified by its pin whatever its name, unless one Job has that pin under several names. */
export function taskKeys(jobs: readonly JobTasks[], matching: TaskMatching): TaskMatch['keyOf'] {
  if (matching === 'name') return ({ name }) => name
  const repeated = new Set<string>()
  for (const { tasks } of jobs) {
    const seen = new Set<string>()
    for (const { pin } of tasks) (seen.has(pin.content_hash) ? repeated : seen).add(pin.content_hash)
  }
  return ({ name, pin }) =>
    repeated.has(pin.content_hash) ? `${pin.content_hash} ${name}` : pin.content_hash
}

const byName = new Intl.Collator('en', { numeric: true })

export function compareNames(a: string, b: string): number {
  return byName.compare(a, b)
}

export function matchTasks(jobs: readonly JobTasks[], matching: TaskMatching = 'pin'): TaskMatch {
  const keyOf = taskKeys(jobs, matching)
  const all = jobs.flatMap(({ id, tasks }) => tasks.map(({ name, pin }) => ({ name, pin, jobId: id })))
  const shared = new Set<string>()
  for (const [key, tasks] of groupBy(all, keyOf)) if (tasks.length === jobs.length) shared.add(key)

  const leftOut: LeftOutTask[] = []
  const mismatched: LeftOutTask[] = []
  for (const [name, tasks] of groupBy(all, (task) => task.name)) {
    const pins = tasks.map(({ pin }) => pin)
    const isShared = tasks.every((task) => shared.has(keyOf(task)))
    const changed = differsIn(pins, 'content_hash')
    if (isShared && !(changed && matching === 'name')) continue
    const list = isShared ? mismatched : leftOut
    list.push({
      name,
      missing_from: jobs.map(({ id }) => id).filter((id) => !tasks.some(({ jobId }) => jobId === id)),
      changed,
      differs: pins.every(isInParts) ? PIN_PARTS.filter((part) => differsIn(pins, part)) : [],
    })
  }
  for (const list of [leftOut, mismatched]) list.sort((a, b) => compareNames(a.name, b.name))
  return { keyOf, shared, leftOut, mismatched }
}
