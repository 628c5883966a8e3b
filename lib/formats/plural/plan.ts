import { pinBenchmark, pinTask } from '@/lib/domain/job/pins'
import type { AgentPlan, JobPlan, TaskPlan, VerifierDefinition } from '@/lib/domain/job/plan'
import { digestOfValue } from '@/lib/values/hash'
import { digestSchema } from '@/lib/values/scalars'
import type { Config, Lock, PluralTask } from './documents'

export interface PlannedTask {
  plan: TaskPlan
  /** By their names in Plural. */
  verifiers: Map<string, VerifierDefinition>
}

export interface Plan extends Pick<JobPlan, 'agents' | 'verifiers' | 'benchmark'> {
  tasks: PlannedTask[]
}

/** Adds a number to a name that is taken. */
function freeName(name: string, taken: Set<string>): string {
  let free = name
  for (let number = 2; taken.has(free); number += 1) free = `${name} (${number})`
  taken.add(free)
  return free
}

function planAgents({ agents }: Config, lock: Lock): AgentPlan[] {
  const taken = new Set<string>()
  return agents.map(({ agent: { name, model, revision, harness } }, index) => ({
    name: freeName(name, taken),
    model,
    harness: harness?.name ?? 'native',
    version: revision,
    content_hash: digestSchema.safeParse(lock.agent_digests[index]).data ?? null,
    harness_hash: harness?.digest ?? null,
    simulated: false,
  }))
}

/** The lock lists the Tasks that really ran. */
function tasksThatRan({ source }: Config, { task_pins }: Lock): PluralTask[] {
  const { task, benchmark, include_heldout } = source
  const tasks = benchmark?.tasks ?? (task ? [task] : [])
  const byName = new Map(tasks.map((each) => [each.task_id, each]))
  if (task_pins.length > 0) return task_pins.flatMap(({ name }) => byName.get(name) ?? [])
  const heldOut = new Set(benchmark?.heldout)
  return tasks.filter(({ task_id }) => heldOut.has(task_id) === Boolean(include_heldout))
}

/** Plural defines Verifiers by Task, and we by Job: two of one name that grade differently need two names. */
class Verifiers {
  readonly byDefinition = new Map<string, VerifierDefinition>()
  private readonly names = new Set<string>()

  add(definition: VerifierDefinition): VerifierDefinition {
    const key = digestOfValue({ ...definition, content_hash: null })
    const known = this.byDefinition.get(key) ?? { ...definition, name: freeName(definition.name, this.names) }
    if (known.content_hash !== definition.content_hash) known.content_hash = null
    this.byDefinition.set(key, known)
    return known
  }
}

export function planOf(config: Config, lock: Lock): Plan {
  const { benchmark } = config.source
  const verifiers = new Verifiers()
  let verifierCount = 0

  function planTask(task: PluralTask, index: number): PlannedTask {
    const { task_id: name, source_hash, revision, environment, verifiers: entries, ...data } = task
    const digests = lock.verifier_digests.slice(verifierCount, (verifierCount += entries.length))
    // The threshold is for a Trial's score, which is a Verifier's own only when it is alone.
    const minimum = entries.length === 1 ? (benchmark?.scoring?.success_threshold ?? null) : null
    const own = entries.map(({ verifier: { model, ...verifier }, weight }, position) => {
      const content_hash = digests[position] ?? null
      const definition = { ...verifier, ...(model && { model }), weight, minimum, content_hash }
      return [verifier.name, verifiers.add(definition)] as const
    })
    const pin = pinTask({
      data: digestOfValue(data),
      environment: lock.environment_digests[index] ?? digestOfValue(environment),
      verifiers: digestOfValue([entries, digests]),
    })
    const categories = benchmark?.categories.filter(({ tasks }) => tasks.includes(name)) ?? []
    const plan: TaskPlan = {
      name,
      tags: categories.flatMap((category) => category.name ?? category.id ?? []),
      instructions: task.instructions,
      ...(task.expected !== undefined && task.expected !== null && { expected: task.expected }),
      ...(task.metadata && { metadata: task.metadata }),
      verifiers: own.map(([, definition]) => definition.name),
      pin: { ...pin, content_hash: lock.task_pins[index]?.content_hash ?? source_hash ?? pin.content_hash },
    }
    return { plan, verifiers: new Map(own) }
  }

  const tasks = tasksThatRan(config, lock).map(planTask)
  const hashes = tasks.map(({ plan }) => plan.pin.content_hash)
  return {
    agents: planAgents(config, lock),
    tasks,
    verifiers: [...verifiers.byDefinition.values()],
    benchmark: {
      name: benchmark?.name ?? tasks[0]?.plan.name ?? 'Plural tasks',
      content_hash: lock.benchmark?.content_hash ?? benchmark?.source_hash ?? pinBenchmark(hashes),
    },
  }
}
