import { z } from 'zod'
import { pinBenchmark } from '@/lib/domain/job/pins'
import type { JobPlan } from '@/lib/domain/job/plan'
import type { Step } from '@/lib/domain/recorder'
import { countOf } from '@/lib/values/format'
import { deriveId } from '@/lib/values/hash'
import { fieldsOf } from '@/lib/values/json'
import { invalidAt } from '../files/parse'
import type { SourceFolder } from '../files/source-folder'
import { executionSteps } from '../import/execution-steps'
import { type ImportedRun, ignoreWarning, orWarn, type Warn } from '../import/import-format'
import { KeyMask, KEYS_MASKED } from '../import/key-mask'
import { asMetadata } from '../import/metadata'
import { learnKeys, readSettings } from './artifacts'
import { CONFIG_FILE, jobConfigSchema, type JobResult, jobResultSchema, RESULT_FILE } from './documents'
import { headlineOf } from './headline'
import { byStart, peekAtEpisode, type PlannedTrial, planTrials } from './plan'
import { surveyTrial, type TrialSurvey, withSiblingsNames } from './survey'
import { harborVerifier, readTrial, type TrialContext } from './trial'

const DEFAULT_JOB_NAME = /^\d{4}-\d\d-\d\d__\d\d-\d\d-\d\d$/
const LEFT_OUT = 'The Trial is left out.'

export interface HarborSource {
  folder: SourceFolder
  trials: SourceFolder[]
  /** The folder is one Trial, away from its job. */
  isLoneTrial: boolean
}

interface Surveyed {
  folder: SourceFolder
  id: string
  /** The job's own settings, with keys masked. */
  settings: Record<string, unknown>
  summary: JobResult | null
  first: TrialSurvey
  planned: PlannedTrial[]
}

function distinct<Value>(values: readonly Value[]): Value[] {
  return [...new Set(values)]
}

function planJob({ folder, id, settings, summary, first, planned }: Surveyed): JobPlan {
  const surveys = planned.map(({ survey }) => survey)
  const tasks = distinct(planned.map(({ task }) => task))
  const agents = [...new Map(surveys.map(({ agent }) => [agent.name, agent])).values()]
  const datasets = distinct(surveys.flatMap(({ task }) => task.dataset ?? []))
  const benchmark = datasets.join(', ') || (tasks.length === 1 ? first.task.name : 'Harbor tasks')
  // Harbor's default name is only the time, which tells jobs apart no better than their ids.
  const name = [jobConfigSchema.parse(settings).job_name, folder.name].find(
    (each) => each && !DEFAULT_JOB_NAME.test(each),
  )
  const players = agents.length === 1 ? first.agent.name : countOf(agents.length, 'Agent')
  return {
    id,
    name: name ?? `${players} on ${benchmark}`,
    tags: [],
    created_at: first.startedAt ?? peekAtEpisode(first)[0]?.started_at ?? null,
    origin: {
      kind: 'import',
      format: 'Harbor',
      source: folder.name,
      headline: headlineOf(summary, surveys),
      ...(summary?.n_total_trials && { trials_in_run: summary.n_total_trials }),
      ...asMetadata(settings),
    },
    link: null,
    benchmark: { name: benchmark, content_hash: pinBenchmark(tasks.map(({ pin }) => pin.content_hash)) },
    agents,
    verifiers: distinct(tasks.flatMap(({ verifiers }) => verifiers)).map(harborVerifier),
    attempts: planned.reduce((most, { trial }) => Math.max(most, trial.attempt), 1),
  }
}

function* stepsOf(job: JobPlan, planned: readonly PlannedTrial[], context: TrialContext): Generator<Step> {
  const tasks = distinct(planned.map(({ task }) => task))
  yield { type: 'plan_trials', tasks: context.mask.scrub(tasks), trials: planned.map(({ trial }) => trial) }
  for (const [index, { survey, task, trial }] of planned.entries()) {
    const jobFiles = index === 0 ? context.jobFiles : []
    const read = (): ReturnType<typeof readTrial> => readTrial(survey.folder, { ...context, jobFiles })
    const execution = orWarn(context.warn, LEFT_OUT, read)
    if (execution) yield* executionSteps({ job, agent: survey.agent, task, trial, executionId: 0 }, execution)
  }
}

export function readHarborJob({ folder, trials, isLoneTrial }: HarborSource, warn: Warn): ImportedRun {
  const readOwn = <Value>(path: string, schema: z.ZodType<Value>): Value | null =>
    isLoneTrial || !folder.find(path)
      ? null
      : orWarn(warn, 'The file is not used.', () => folder.readJson(path, schema))
  const summary = readOwn(RESULT_FILE, jobResultSchema)
  const config = readOwn(CONFIG_FILE, z.record(z.string(), z.unknown()))
  const settings = fieldsOf(new KeyMask().maskSettings(config) ?? config)
  const surveyed = trials.flatMap((trial) => orWarn(warn, LEFT_OUT, () => surveyTrial(trial)) ?? [])
  // A Trial's folder that was copied is still one Trial.
  const surveys = withSiblingsNames([...new Map(surveyed.map((survey) => [survey.name, survey])).values()])
  const [first] = surveys.toSorted(byStart)
  if (!first) throw invalidAt(folder.placeOf('.'), 'this Harbor job has no Trial that can be read.')
  if (trials.length < (summary?.n_total_trials ?? 0)) {
    warn(
      `${folder.placeOf('.')}: Harbor planned ${summary?.n_total_trials} Trials, and the folder holds ${trials.length}.`,
    )
  }

  const id = deriveId('job', { harbor: summary?.id ?? first.jobId ?? first.name })
  const planned = planTrials(id, surveys)
  const job = planJob({ folder, id, settings, summary, first, planned })
  const jobFinished = summary ? summary.finished_at !== null : surveys.every(({ hasResult }) => hasResult)
  const mask = new KeyMask()
  const jobFiles = isLoneTrial ? [] : readSettings(folder, mask, ignoreWarning)
  // Tasks are planned before any Trial is read, and their instructions may quote a key too.
  for (const survey of surveys) learnKeys(survey.folder, mask)
  if (mask.hasMasked) warn(`${folder.placeOf('.')}: ${KEYS_MASKED}`)
  const finishedAt =
    surveys
      .flatMap((survey) => survey.finishedAt ?? [])
      .sort()
      .at(-1) ?? null
  return {
    job,
    steps: stepsOf(job, planned, { jobFinished, jobFiles, mask, warn }),
    keys: mask.keys,
    ending: jobFinished ? 'completed' : 'interrupted',
    finishedAt: jobFinished ? finishedAt : null,
  }
}
