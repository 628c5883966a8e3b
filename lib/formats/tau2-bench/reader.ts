import { pinBenchmark, pinTask } from '@/lib/domain/job/pins'
import type { HeadlineFigure, JobPlan, TaskPlan } from '@/lib/domain/job/plan'
import type { Step } from '@/lib/domain/recorder'
import { countBy } from '@/lib/results/group'
import { mean } from '@/lib/stats/describe'
import { countOf } from '@/lib/values/format'
import { deriveId, digestOfValue } from '@/lib/values/hash'
import { fieldsOf, isPlainObject, stringifyJson, toText } from '@/lib/values/json'
import type { JsonItem } from '../files/json-items'
import { JsonText, textsIn } from '../files/json-text'
import { checkShape, hasJsonKey, invalidAt } from '../files/parse'
import { executionSteps, type ImportedArtifact } from '../import/execution-steps'
import {
  type ImportedRun,
  type ImportFormat,
  orWarn,
  type SourceFile,
  type Warn,
  withFiles,
} from '../import/import-format'
import { importedAgent } from '../import/imported-agent'
import { KeyMask, KEYS_MASKED } from '../import/key-mask'
import { asMetadata } from '../import/metadata'
import { BRIEF_HEADING } from '../tau-bench/plan'
import { resultsSchema, type Simulation, simulationSchema, type Tau2Task, taskSchema } from './documents'
import { TAU2_VERIFIER } from './reward'
import { isBroken, readSimulation } from './trial'

const LEFT_OUT = 'The Trial is left out.'

/** Only what planning needs. Each simulation is read again afterwards. */
interface Surveyed extends Pick<Simulation, 'id' | 'task_id' | 'trial' | 'termination_reason' | 'end_time'> {
  reward: number | null
  hasMessages: boolean
  load(): JsonItem
}

/** The newer layout keeps each simulation in a file beside the results. */
function simulationFiles({ folder, path }: SourceFile): string[] {
  if (path !== 'results.json') return []
  return folder.list('simulations').files.filter((path) => path.endsWith('.json'))
}

function survey(loaders: readonly (() => JsonItem)[], warn: Warn): Surveyed[] {
  const found = new Map<string, Surveyed>()
  for (const load of loaders) {
    orWarn(warn, LEFT_OUT, () => {
      const { data, place } = load()
      const { id, task_id, trial, termination_reason, end_time, reward_info, messages } = checkShape(
        simulationSchema,
        data,
        () => place,
      )
      const key = `trial ${trial} of task ${task_id}`
      if (found.has(key)) throw invalidAt(place, `it repeats ${key}.`)
      const told = { id, task_id, trial, termination_reason, end_time }
      found.set(key, { ...told, reward: reward_info?.reward ?? null, hasMessages: Boolean(messages), load })
    })
  }
  const { compare } = new Intl.Collator('en', { numeric: true })
  return [...found.values()].sort((a, b) => compare(a.task_id, b.task_id) || a.trial - b.trial)
}

function briefOf({ user_scenario }: Tau2Task): string {
  const { persona, instructions } = user_scenario ?? {}
  const parts = isPlainObject(instructions)
    ? Object.entries(instructions).flatMap(([name, part]) =>
        part && name !== 'domain' ? `${name.replaceAll('_', ' ')}: ${toText(part)}` : [],
      )
    : [toText(instructions)]
  return [persona && `persona: ${persona}`, ...parts].filter(Boolean).join('\n\n')
}

/** Versions differ in which empty fields they write. */
function withoutEmpty(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutEmpty)
  if (!isPlainObject(value)) return value
  return Object.fromEntries(
    Object.entries(value).flatMap(([name, item]) => (item === null ? [] : [[name, withoutEmpty(item)]])),
  )
}

function planTask(domain: string, id: string, task: Tau2Task | undefined): TaskPlan {
  const expected = withoutEmpty(task?.evaluation_criteria ?? undefined)
  const brief = task && briefOf(task)
  return {
    // Most domains only number their Tasks.
    name: /^\d+$/.test(id) ? `${domain}-${id}` : id,
    tags: [domain],
    instructions: brief ? BRIEF_HEADING + brief : null,
    ...(expected !== undefined && { expected }),
    ...asMetadata(task?.description ?? {}),
    verifiers: [TAU2_VERIFIER.name],
    pin: pinTask({
      data: digestOfValue({ tau2_bench: [domain, id, brief ?? null, expected ?? null] }),
      environment: null,
      verifiers: null,
    }),
  }
}

/** The file holds no totals, so this is what tau2-bench would print for it. */
function headlineOf(simulations: readonly Surveyed[]): HeadlineFigure[] {
  const counted = simulations.filter(
    ({ termination_reason, reward }) => termination_reason !== 'infrastructure_error' && reward !== null,
  )
  if (counted.length === 0) return []
  const broken = counted.filter(isBroken).length
  const isUneven = new Set(Object.values(countBy(counted, ({ task_id }) => `task ${task_id}`))).size > 1
  const rules = [
    broken > 0 &&
      `tau2-bench counts as 0 ${countOf(broken, 'Trial')} that its simulated user or its own code broke.`,
    isUneven && 'tau2-bench averages over Trials, not Tasks, and some Tasks have fewer.',
  ]
  const value = mean(counted.map(({ reward }) => reward ?? 0))
  return [
    {
      label: 'Average reward',
      value,
      agent: null,
      figure: 'score',
      rule: rules.filter(Boolean).join(' ') || null,
    },
  ]
}

function original(path: string, data: unknown): ImportedArtifact {
  return { path, role: 'original', media_type: 'application/json', content: `${stringifyJson(data, 2)}\n` }
}

function readResults(file: SourceFile, warn: Warn): ImportedRun {
  const { folder, path } = file
  const place = folder.placeOf(path)
  const readFile = (each: string): JsonItem => ({
    data: JsonText.ofFile({ folder, path: each }).read(),
    place: folder.placeOf(each),
  })
  const mask = new KeyMask()
  const { simulations: inline, ...header } = fieldsOf(JsonText.ofFile(file).readApart('simulations'))
  header.info = mask.maskSettings(header.info) ?? header.info
  if (mask.hasMasked) warn(`${place}: ${KEYS_MASKED}`)
  const { timestamp, info, ...results } = checkShape(
    resultsSchema,
    { ...header, simulations: inline },
    () => place,
  )
  const loaders =
    results.simulations.length > 0
      ? textsIn(results.simulations).map((json, index) => () => ({
          data: json.read(),
          place: `${place}, simulations, entry ${index + 1}`,
        }))
      : simulationFiles(file).map((each) => () => readFile(each))
  const simulations = survey(loaders, warn)
  if (simulations.length === 0)
    throw invalidAt(place, 'this tau2-bench run has no simulation that can be read.')
  if (simulations.some((each) => !each.hasMessages && !isBroken(each)))
    warn(
      `${place}: some simulations have no list of messages, as in a voice run. Their conversations are in the originals only.`,
    )

  const domain = info.environment_info?.domain_name ?? 'tau2'
  const told = new Map(
    results.tasks.flatMap((task) => taskSchema.safeParse(task).data ?? []).map((task) => [task.id, task]),
  )
  const tasks = new Map(
    simulations.map(({ task_id }) => [task_id, planTask(domain, task_id, told.get(task_id))]),
  )
  const { llm, implementation } = info.agent_info
  const agent = importedAgent({
    model: llm,
    harness: implementation === 'llm_agent' ? null : implementation,
    version: null,
  })
  const attempts = simulations.reduce((most, { trial }) => Math.max(most, trial + 1), 1)
  const { environment_info, user_info, ...settings } = fieldsOf(header.info)
  const job: JobPlan = {
    id: deriveId('job', { tau2_bench: [timestamp ?? simulations[0]?.id, domain, llm, implementation] }),
    name: `${agent.name} on ${domain}`,
    tags: [],
    created_at: timestamp,
    origin: {
      kind: 'import',
      format: 'tau2-bench',
      source: path === 'results.json' ? `${folder.name}/${path}` : path,
      headline: headlineOf(simulations),
      trials_in_run: told.size * (info.num_trials ?? 1),
      ...asMetadata({ ...settings, user_llm_args: fieldsOf(user_info).llm_args }),
    },
    link: null,
    benchmark: {
      name: `tau2-bench ${domain}`,
      content_hash: pinBenchmark([...tasks.values()].map(({ pin }) => pin.content_hash)),
    },
    agents: [agent],
    verifiers: [TAU2_VERIFIER],
    ...(info.user_info?.llm && { customer: { model: info.user_info.llm, simulated: false } }),
    attempts,
  }

  function* steps(): Generator<Step> {
    const planned = simulations.flatMap(({ task_id, trial: index, load }) => {
      const task = tasks.get(task_id)
      const id = deriveId('trl', { job: job.id, task_id, index })
      return task
        ? { task, task_id, load, trial: { id, agent: agent.name, task: task.name, attempt: index + 1 } }
        : []
    })
    yield { type: 'plan_trials', tasks: [...tasks.values()], trials: planned.map(({ trial }) => trial) }
    for (const [index, { task, task_id, trial, load }] of planned.entries()) {
      const data = mask.scrub(load().data)
      const seeded = told.get(task_id)?.initial_state?.message_history.length ?? 0
      const execution = readSimulation(simulationSchema.parse(data), {
        policy: info.environment_info?.policy ?? null,
        seeded,
      })
      const artifacts = [
        original('simulation.json', data),
        ...(index === 0 ? [original('job/results.json', header)] : []),
      ]
      yield* executionSteps({ job, agent, task, trial, executionId: 0 }, { ...execution, artifacts })
    }
  }

  const finishedAt =
    simulations
      .flatMap(({ end_time }) => end_time ?? [])
      .sort()
      .at(-1) ?? null
  return { job, steps: steps(), ending: 'completed', finishedAt, keys: mask.keys }
}

export const tau2BenchFormat: ImportFormat = {
  lookedFor: 'a tau2-bench run: a JSON object with info, tasks and simulations',
  matchFile(file) {
    const { folder, path, head } = file
    if (!/^\s*\{/.test(head) || !['info', 'agent_info', 'user_info'].every((key) => hasJsonKey(head, key)))
      return null
    return withFiles((warn) => readResults(file, warn), folder, [path, ...simulationFiles(file)])
  },
}
