import type { TaskPin } from '@/lib/domain/plan'
import { groupBy } from './group'

export interface PinnedTask {
  name: string
  pin: TaskPin
}

export interface JobTasks {
  id: string
  tasks: readonly PinnedTask[]
}

const PIN_PARTS = ['data', 'environment', 'verifiers'] as const
export type PinPart = (typeof PIN_PARTS)[number]

export interface LeftOutTask {
  name: string
  /** Ids of the Jobs that have no Task of this name. */
  missing_from: string[]
  /** The Jobs that do have it disagree on its pin. */
  changed: boolean
  /** What changed, as far as the pins say. */
  differs: PinPart[]
}

export interface TaskMatch {
  /** The pins that every Job has. A Task's name plays no part. */
  shared: Set<string>
  /** By name. */
  leftOut: LeftOutTask[]
}

function differsIn(pins: readonly TaskPin[], part: keyof TaskPin): boolean {
  return new Set(pins.flatMap((pin) => pin[part] ?? [])).size > 1
}

/** Some sources hash a Task as a whole. That hash stands as `data`, but any part may have changed it. */
function isInParts({ environment, verifiers }: TaskPin): boolean {
  return environment !== null || verifiers !== null
}

export function matchTasks(jobs: readonly JobTasks[]): TaskMatch {
  const all = jobs.flatMap(({ id, tasks }) => tasks.map((task) => ({ ...task, jobId: id })))
  const shared = new Set<string>()
  for (const [hash, tasks] of groupBy(all, ({ pin }) => pin.content_hash)) {
    if (new Set(tasks.map(({ jobId }) => jobId)).size === jobs.length) shared.add(hash)
  }

  const leftOut: LeftOutTask[] = []
  for (const [name, tasks] of groupBy(all, (task) => task.name)) {
    const pins = tasks.map(({ pin }) => pin)
    if (pins.every((pin) => shared.has(pin.content_hash))) continue
    leftOut.push({
      name,
      missing_from: jobs.map(({ id }) => id).filter((id) => !tasks.some(({ jobId }) => jobId === id)),
      changed: differsIn(pins, 'content_hash'),
      differs: pins.every(isInParts) ? PIN_PARTS.filter((part) => differsIn(pins, part)) : [],
    })
  }
  return { shared, leftOut: leftOut.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true })) }
}
