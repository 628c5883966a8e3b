import { basename, parse } from 'node:path'
import { pinBenchmark } from '@/lib/domain/job/pins'
import type { AgentPlan, JobPlan, TaskPlan } from '@/lib/domain/job/plan'
import type { Step } from '@/lib/domain/recorder'
import { groupBy } from '@/lib/results/group'
import { digestOfBytes, digestOfValue } from '@/lib/values/hash'
import { fieldsOf, isPlainObject, stringifyJson } from '@/lib/values/json'
import { MAX_NAME_LENGTH } from '@/lib/values/scalars'
import { itemsOf } from '../files/json-items'
import { type JsonText, textsIn } from '../files/json-text'
import { checkShape, hasJsonKey, invalidAt } from '../files/parse'
import { executionSteps } from '../import/execution-steps'
import { identifyByContent, type RunIds } from '../import/identity-by-content'
import {
  type ImportedRun,
  type ImportFormat,
  ignoreWarning,
  orWarn,
  type SourceFile,
  type Warn,
} from '../import/import-format'
import { KeyMask, KEYS_MASKED, maskedLine } from '../import/key-mask'
import { asMetadata } from '../import/metadata'
import { ASSERTIONS, assertionsResult, partResults, partVerifier } from './assertions'
import {
  type Envelope,
  envelopeSchema,
  type Row,
  rowSchema,
  type Summary,
  summarySchema,
  type Test,
} from './documents'
import { headlineOf } from './headline'
import { maskRun } from './mask'
import { planAgents, planTasks } from './plan'
import { readTrial } from './trial'

const NO_GRADING_DETAILS = { reason: null, comment: null, tokensUsed: null, componentResults: null }

/** What planning needs of a result beside its `Row`. */
interface Surveyed {
  /** Its id, or else all of it. */
  identity: string
  parts: string[]
  json: JsonText
}

interface Output {
  envelope: Envelope
  summary: Summary
  /** In the order of test, then prompt. */
  surveyed: Map<Row, Surveyed>
  mask: KeyMask
}

interface PlannedAttempt {
  task: TaskPlan
  test: Test
  agent: AgentPlan
  json: JsonText
  digest: string
  attempt: number
}

/** All that is held while the Trials are recorded. It has no `Row`, since those would be most of it. */
interface PlannedRun {
  plan: Omit<JobPlan, 'id'>
  attempts: PlannedAttempt[]
  landmarks: unknown[]
  mask: KeyMask
}

/** A JSON Lines file has only the rows. */
function readWhole(file: SourceFile, warn: Warn): unknown {
  const rows: JsonText[] = []
  for (const { data, json } of itemsOf(file, warn, (json) => json.readApart('results', 'results.results'))) {
    if (rows.length === 0 && 'results' in fieldsOf(data)) return data
    rows.push(json)
  }
  return { results: rows }
}

/** Without what was said and why it passed. What rows repeat of their test and their prompt is held once, in `held`. */
function forPlanning(row: Row, held: Map<string, unknown>): Row {
  function once<Value>(value: Value): Value {
    const key = digestOfBytes(stringifyJson(value))
    if (!held.has(key)) held.set(key, value)
    return held.get(key) as Value
  }
  const { provider, prompt, vars, testCase, response, gradingResult: grading } = row
  return {
    ...row,
    ...once({ provider, prompt: { ...prompt, raw: null } }),
    ...once({ vars, testCase }),
    namedScores: null,
    response: response && { ...response, output: null, metadata: null },
    gradingResult: grading && NO_GRADING_DETAILS,
  }
}

function surveyRows(texts: readonly JsonText[], place: string, mask: KeyMask, warn: Warn): [Row, Surveyed][] {
  const held = new Map<string, unknown>()
  return texts.flatMap((json, index): [Row, Surveyed][] => {
    const original = maskRun(json.read(), mask)
    const row = orWarn(warn, 'The Trial is left out.', () =>
      checkShape(rowSchema, original, () => `${place}, result ${index + 1}`),
    )
    if (!row) return []
    const parts = partResults(row).map(({ verifier_name }) => verifier_name)
    return [[forPlanning(row, held), { identity: row.id ?? digestOfValue(original), parts, json }]]
  })
}

function readOutput(file: SourceFile, warn: Warn): Output {
  const place = file.folder.placeOf(file.path)
  const unmasked = fieldsOf(readWhole(file, warn))
  const summaryIn = (whole: Record<string, unknown>): Summary =>
    checkShape(summarySchema, isPlainObject(whole.results) ? whole.results : whole, () => place)
  const texts = textsIn(summaryIn(unmasked).results)
  const mask = new KeyMask()
  let read = surveyRows(texts, place, mask, warn)
  const whole = fieldsOf(maskRun(unmasked, mask))
  // A row may quote a key that only a later one names as such.
  if (mask.hasKeys) read = surveyRows(texts, place, mask, ignoreWarning)
  if (mask.hasMasked) warn(`${place}: ${KEYS_MASKED}`)
  if (read.length === 0) throw invalidAt(place, 'this promptfoo file has no result that can be read.')
  read.sort(([a], [b]) => (a.testIdx ?? 0) - (b.testIdx ?? 0) || (a.promptIdx ?? 0) - (b.promptIdx ?? 0))
  return { envelope: envelopeSchema.parse(whole), summary: summaryIn(whole), surveyed: new Map(read), mask }
}

function planRun(file: SourceFile, warn: Warn): PlannedRun {
  const { envelope, summary, surveyed, mask } = readOutput(file, warn)
  const rows = [...surveyed.keys()]
  const agents = planAgents(rows, summary, envelope)
  const agentOf = new Map(agents.flatMap(({ agent, rows }) => rows.map((row) => [row, agent] as const)))
  const partsOf = (own: readonly Row[]): string[] => [
    ...new Set(own.flatMap((row) => surveyed.get(row)!.parts)),
  ]
  // The one kind of assertion of a run would only repeat its score.
  const allParts = partsOf(rows)
  const parts = allParts.length > 1 ? allParts : []
  const tasks = planTasks(rows, summary).map(({ task, ...rest }) => ({
    ...rest,
    task: { ...task, verifiers: [ASSERTIONS.name, ...(parts.length > 0 ? partsOf(rest.rows) : [])] },
  }))
  const attempts = tasks.flatMap(({ task, test, rows }) =>
    [...groupBy(rows, (row) => agentOf.get(row)!)].flatMap(([agent, own]) =>
      own.map((row, index) => {
        const { identity, json } = surveyed.get(row)!
        return { task, test, agent, json, digest: digestOfValue([identity, index]), attempt: index + 1 }
      }),
    ),
  )
  const name = maskedLine(envelope.config?.description ?? '', MAX_NAME_LENGTH) || parse(file.path).name
  const plan: PlannedRun['plan'] = {
    name,
    tags: [],
    created_at: summary.timestamp,
    origin: {
      kind: 'import',
      format: 'promptfoo',
      source: basename(file.path),
      headline: headlineOf(summary, agents),
      ...asMetadata({ eval_id: envelope.evalId, ...envelope.config?.tags, ...envelope.metadata }),
    },
    link: null,
    benchmark: { name, content_hash: pinBenchmark(tasks.map(({ task }) => task.pin.content_hash)) },
    agents: agents.map(({ agent }) => agent),
    verifiers: [ASSERTIONS, ...parts.map(partVerifier)],
    attempts: attempts.reduce((most, { attempt }) => Math.max(most, attempt), 1),
  }
  return { plan, attempts, landmarks: [envelope.evalId ?? attempts[0]?.digest, summary.timestamp], mask }
}

function runOf({ plan, attempts, landmarks, mask }: PlannedRun): ImportedRun {
  const hasParts = plan.verifiers.length > 1

  function* steps(job: JobPlan, { trialOf }: RunIds): Generator<Step> {
    const planned = new Set<TaskPlan>()
    for (const { task, test, agent, json, digest, attempt } of attempts) {
      const trial = { id: trialOf(digest), agent: agent.name, task: task.name, attempt }
      yield { type: 'plan_trials', tasks: planned.has(task) ? [] : [task], trials: [trial] }
      planned.add(task)
      const original = maskRun(json.read(), mask)
      const row = rowSchema.parse(original)
      const results = [assertionsResult(row, test), ...(hasParts ? partResults(row) : [])]
      yield* executionSteps(
        { job, agent, task, trial, executionId: 0 },
        readTrial({ row, original, model: agent.model, results }),
      )
    }
  }

  const digests = attempts.map(({ digest }) => digest)
  const build = (ids: RunIds): ImportedRun => {
    const job = { id: ids.job, ...plan }
    return { job, steps: steps(job, ids), ending: 'completed', finishedAt: null }
  }
  return identifyByContent(digests, build, landmarks)
}

export const promptfooFormat: ImportFormat = {
  lookedFor: "promptfoo's output: JSON with results and stats, or JSON Lines of results",
  matchFile(file) {
    const hasKey = (key: string): boolean => hasJsonKey(file.head, key)
    const isSummary = hasKey('results') && ['evalId', 'testPassCount'].some(hasKey)
    const hasRows = ['provider', 'prompt', 'namedScores', 'success'].every(hasKey)
    return /^\s*[[{]/.test(file.head) && (isSummary || hasRows) ? (warn) => runOf(planRun(file, warn)) : null
  },
}
