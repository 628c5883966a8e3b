import { basename, parse } from 'node:path'
import { z } from 'zod'
import { pinBenchmark } from '@/lib/domain/job/pins'
import type { JobPlan } from '@/lib/domain/job/plan'
import type { Step } from '@/lib/domain/recorder'
import { assessTrial } from '@/lib/domain/scoring/assessment'
import type { ExecutionResult } from '@/lib/domain/trial/execution'
import { groupBy } from '@/lib/results/group'
import { deriveId } from '@/lib/values/hash'
import { isPlainObject, stringifyJson } from '@/lib/values/json'
import { JsonText, textsIn } from '../files/json-text'
import { checkShape, hasJsonKey, invalidAt } from '../files/parse'
import { executionSteps, type ImportedArtifact, type ImportedExecution } from '../import/execution-steps'
import {
  type ImportedRun,
  type ImportFormat,
  orWarn,
  type SourceFile,
  type Warn,
} from '../import/import-format'
import { KeyMask, KEYS_MASKED, mapItems } from '../import/key-mask'
import { type Report, reportSchema, type Trial, trialSchema } from './documents'
import { type Finding, findingsOf } from './evaluations'
import { transcriptOf } from './evidence'
import { headlineOf, planAgent, planTask, planVerifiers } from './plan'
import { resultOf } from './trial'

/** Only what planning needs. */
interface SurveyedTrial {
  trial: Pick<Trial, 'case' | 'repetition'>
  findings: Finding[]
  model: string | null
  json: JsonText
}

interface ReadTrial extends Omit<SurveyedTrial, 'json'> {
  trial: Trial
  execution: Omit<ImportedExecution, 'artifacts'> & { result: ExecutionResult }
  original: unknown
}

function originalOf(path: string, value: unknown): ImportedArtifact {
  return { path, role: 'original', media_type: 'application/json', content: `${stringifyJson(value, 2)}\n` }
}

function maskMetadata(value: unknown, mask: KeyMask): unknown {
  return mapItems(value, (item, name) =>
    name === 'metadata' && isPlainObject(item) ? mask.maskData(item) : maskMetadata(item, mask),
  )
}

function readTrial(json: JsonText, report: Report, mask: KeyMask, place: () => string): ReadTrial {
  const original = maskMetadata(json.read(), mask)
  const trial = checkShape(trialSchema, original, place)
  const findings = findingsOf(trial, report.definitions ?? [])
  const transcript = transcriptOf(trial.evidence)
  const result = resultOf(trial, findings, transcript)
  const receipt = trial.duration === null ? {} : { duration_ms: trial.duration * 1000 }
  const agentError = trial.evidence === null ? result.error_message : null
  const execution = { records: transcript.records, result, receipt, agentError }
  return { trial, findings, model: transcript.model, execution, original }
}

function surveyTrials(file: string, report: Report, mask: KeyMask, warn: Warn): SurveyedTrial[] {
  const read = new Map<string, SurveyedTrial>()
  for (const json of textsIn(report.trials)) {
    const place = (): string => `${file}, line ${json.line}`
    const add = (): void => {
      const { trial, findings, model, execution } = readTrial(json, report, mask, place)
      const key = `repetition ${trial.repetition} of "${trial.case.name}"`
      if (read.has(key)) throw invalidAt(place(), `it repeats ${key}.`)
      const { verdict } = assessTrial(execution.result.status, execution.result)
      if (verdict !== null && verdict !== trial.status) {
        warn(`${place()}: its status is ${trial.status}, but its results make it ${verdict}, which is used.`)
      }
      read.set(key, { trial: { case: trial.case, repetition: trial.repetition }, findings, model, json })
    }
    if (report.trials.length === 1) add()
    else orWarn(warn, 'The Trial is left out.', add)
  }
  if (read.size === 0) throw invalidAt(file, 'this RubyLLM report has no Trial that can be read.')
  return [...read.values()]
}

function readReport(file: SourceFile, warn: Warn): ImportedRun {
  const { folder, path } = file
  const filePlace = (): string => folder.placeOf(path)
  const whole = JsonText.ofFile(file)
  const unmasked = checkShape(z.record(z.string(), z.unknown()), whole.readApart('trials'), filePlace)
  const mask = new KeyMask()
  const document = maskMetadata(unmasked, mask) as typeof unmasked
  const isLoneTrial = 'case' in document
  const report = checkShape(reportSchema, isLoneTrial ? { trials: [whole] } : document, filePlace)
  const read = surveyTrials(filePlace(), report, mask, warn)
  if (mask.hasMasked) warn(`${filePlace()}: ${KEYS_MASKED}`)
  const name = report.name ?? parse(path).name
  const agent = planAgent(new Set(read.flatMap(({ model }) => model ?? [])), name)
  const id = deriveId('job', {
    rubyllm: report.id ? [report.id, report.name, report.started_at] : whole.read(),
  })
  const planned = [...groupBy(read, ({ trial }) => trial.case.name).values()].flatMap((repetitions) => {
    let task: ReturnType<typeof planTask> | undefined
    return repetitions.map((each) => {
      task ??= planTask(
        each.trial.case,
        repetitions.flatMap(({ findings }) => findings),
        report,
      )
      const place = { agent: agent.name, task: task.name, attempt: each.trial.repetition }
      return { ...each, task, trial: { id: deriveId('trl', [id, place.task, place.attempt]), ...place } }
    })
  })
  const tasks = [...new Set(planned.map(({ task }) => task))]
  const job: JobPlan = {
    id,
    name,
    tags: [],
    created_at: report.started_at,
    origin: {
      kind: 'import',
      format: 'RubyLLM',
      source: basename(path),
      headline: headlineOf(report, agent.name),
    },
    link: null,
    benchmark: { name, content_hash: pinBenchmark(tasks.map(({ pin }) => pin.content_hash)) },
    agents: [agent],
    verifiers: planVerifiers(read.flatMap(({ findings }) => findings)),
    attempts: read.reduce((most, { trial }) => Math.max(most, trial.repetition), 1),
  }

  function* steps(): Generator<Step> {
    yield { type: 'plan_trials', tasks, trials: planned.map(({ trial }) => trial) }
    for (const [index, { task, trial, json }] of planned.entries()) {
      const { execution, original } = readTrial(json, report, mask, filePlace)
      const artifacts = [originalOf('trial.json', original)]
      if (index === 0 && !isLoneTrial)
        artifacts.push(originalOf('job/report.json', { ...document, trials: undefined }))
      yield* executionSteps({ job, agent, task, trial, executionId: 0 }, { ...execution, artifacts })
    }
  }

  return { job, steps: steps(), ending: 'completed', finishedAt: null }
}

/** Any one set will do, since a long value can push the others past the start of the file. */
const TELLING_KEYS = [
  ['counts', 'pass_rate', 'unassessed'],
  ['case', 'repetition'],
  ['trials', 'case', 'inputs'],
]
const LONE_TRIAL = /^\s*\{\s*"case"\s*:\s*\{\s*"name"\s*:\s*".*?",\s*"inputs"/

export const rubyLlmFormat: ImportFormat = {
  lookedFor:
    'a RubyLLM report, or one of its trials: a JSON object whose trials have a case and a repetition',
  matchFile(file) {
    const { head } = file
    const hasKeys = TELLING_KEYS.some((keys) => keys.every((key) => hasJsonKey(head, key)))
    return LONE_TRIAL.test(head) || (/^\s*\{/.test(head) && hasKeys) ? (warn) => readReport(file, warn) : null
  },
}
