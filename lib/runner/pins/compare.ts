import type { AgentPlan, TaskPlan } from '@/lib/domain/job/plan'
import { withServiceVersion } from '@/lib/domain/job/service-version'
import { formatCount } from '@/lib/values/format'
import type { EvalPlan } from '../plan'

const MAX_NAMED = 5

function byName<Item extends { name: string }>(items: Item[]): Map<string, Item> {
  return new Map(items.map((item) => [item.name, item]))
}

/** A service's version is no part of the files, so it is taken from the Job. */
function* changedAgents(pinned: EvalPlan, loaded: EvalPlan): Generator<string> {
  const agents = byName(loaded.job.agents)
  for (const { name, content_hash, service_version } of pinned.job.agents) {
    const now = agents.get(name)
    if (!now) yield `the Agent "${name}" is gone`
    else if (withServiceVersion(now, service_version).content_hash !== content_hash)
      yield `the Agent "${name}" has changed`
  }
}

function* changedVerifiers(
  pinned: EvalPlan,
  loaded: EvalPlan,
  before: TaskPlan,
  now: TaskPlan,
): Generator<string> {
  const [old, current] = [byName(pinned.job.verifiers), byName(loaded.job.verifiers)]
  for (const name of new Set([...before.verifiers, ...now.verifiers])) {
    if (!now.verifiers.includes(name)) yield `the Verifier "${name}" is gone`
    else if (!before.verifiers.includes(name)) yield `the Verifier "${name}" is new`
    else if (old.get(name)?.content_hash !== current.get(name)?.content_hash)
      yield `the Verifier "${name}" has changed`
  }
}

/** Names the cause, since one edit of a Verifier or the Environment changes the pin of every Task. */
function* changedTasks(pinned: EvalPlan, loaded: EvalPlan): Generator<string> {
  for (const before of pinned.tasks.values()) {
    const now = loaded.tasks.get(before.name)
    if (!now) yield `the Task "${before.name}" is gone`
    if (!now || now.pin.content_hash === before.pin.content_hash) continue
    const causes = [...changedVerifiers(pinned, loaded, before, now)]
    if (now.pin.environment !== before.pin.environment)
      causes.push('the Environment or its limits have changed')
    if (now.pin.image !== before.pin.image) causes.push("the container's image has changed")
    if (now.pin.tests !== before.pin.tests) causes.push(`the tests of "${before.name}" have changed`)
    if (now.pin.data !== before.pin.data || causes.length === 0)
      causes.push(`the Task "${before.name}" has changed`)
    yield* causes
  }
}

/** How an eval has left a Job's pins, or null if they hold. Agents and Tasks that it has gained are no change. */
export function describePinChanges(pinned: EvalPlan, loaded: EvalPlan): string | null {
  const changes = [...new Set([...changedAgents(pinned, loaded), ...changedTasks(pinned, loaded)])]
  if (changes.length === 0) return null
  return listChanges(changes)
}

export function listChanges(changes: readonly string[]): string {
  const rest = changes.length > MAX_NAMED ? `, and ${formatCount(changes.length - MAX_NAMED)} more` : ''
  return changes.slice(0, MAX_NAMED).join(', ') + rest
}

/** The names of what the Agent depends on beside its pin, such as variables, and that have changed. */
export function findUnpinnedChanges({ unpinned: before }: AgentPlan, { unpinned: now }: AgentPlan): string[] {
  return Object.keys({ ...before, ...now }).filter((name) => before?.[name] !== now?.[name])
}
