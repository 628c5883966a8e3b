import { basename } from 'node:path'
import type { JobPlan } from '@/lib/domain/job/plan'
import type { Step } from '@/lib/domain/recorder'
import { countOf, formatCount } from '@/lib/values/format'
import { deriveId, digestOfValue } from '@/lib/values/hash'
import { batchesOf } from '@/lib/values/iterables'
import { fieldsOf, toText } from '@/lib/values/json'
import { text } from '@/lib/values/lenient'
import { isPlausibleTime } from '@/lib/values/scalars'
import { entriesOf, type FileItem, itemsOf } from '../files/json-items'
import { JsonText, textsIn } from '../files/json-text'
import { checkShape, hasJsonKey, invalidAt } from '../files/parse'
import { executionSteps, type ImportedArtifact } from '../import/execution-steps'
import { fileArtifact } from '../import/file-artifact'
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
import {
  headlineOf,
  isGroup,
  metricsOf,
  promptedNames,
  type Results,
  resultsSchema,
  verifierOf,
} from './results'
import {
  gatherDocuments,
  loadDocument,
  metricKeysOf,
  planTask,
  readDocument,
  type StoredDocument,
  type TaskTerms,
} from './samples'

const TIME = /_(\d{4}-\d\d-\d\dT[\d.-]+)\.jsonl?$/i
const TRIALS_PER_STEP = 500
const MAX_TASKS_NAMED = 3
const RUN_FIELDS = ['n-shot', 'git_hash', 'lm_eval_version', 'system_instruction', 'fewshot_as_multiturn']

interface Part extends TaskTerms {
  read(): StoredDocument[]
}

/** By task. They share the results file's time. If that file has been renamed, a task's only samples file is taken. */
function findSamples({ folder, path }: SourceFile): Map<string, string> {
  const time = TIME.exec(path)?.[1]
  const found = new Map<string, string | null>()
  for (const file of folder.list().files) {
    const task = taskOfSamples(file)
    if (!task || (time && TIME.exec(file)?.[1] !== time)) continue
    found.set(task, found.has(task) ? null : file)
  }
  return new Map([...found].flatMap(([task, file]) => (file ? [[task, file]] : [])))
}

function taskOfSamples(path: string): string | undefined {
  return /^samples_(.+?)(\.jsonl)?$/i.exec(path.replace(TIME, ''))?.[1]
}

/** The harness takes them as `name=value,name=value`, or as an object. */
function modelArgumentsOf({ config }: Results): Record<string, unknown> {
  const given = config?.model_args
  if (typeof given !== 'string') return fieldsOf(given)
  return Object.fromEntries(
    Array.from(given.matchAll(/([\w.-]+)=([^,]*)/g), ([, name, value]) => [name, value]),
  )
}

interface Run {
  job: Pick<JobPlan, 'id' | 'created_at' | 'origin'>
  model: string | null
  /** Its top tasks and groups. */
  names: string[]
  parts: Part[]
  originals: ImportedArtifact[]
}

function toRun({ job: known, model, names, parts, originals }: Run): ImportedRun {
  const agent = importedAgent({ model, harness: null, version: null })
  const benchmark =
    names.length > MAX_TASKS_NAMED ? `${names[0]} and ${names.length - 1} more` : names.join(', ')
  // A metric may be the main one of one task and not of another. Each result has its own task's weight.
  const metrics = parts.flatMap((part) => part.metrics)
  const verifiers = new Map(
    [...metrics, ...metrics.filter(({ isMain }) => isMain)].map((metric) => [metric.key, verifierOf(metric)]),
  )
  const job: JobPlan = {
    ...known,
    name: model ? `${agent.name} on ${benchmark}` : benchmark,
    tags: [],
    link: null,
    benchmark: { name: benchmark, content_hash: null },
    agents: [agent],
    verifiers: [...verifiers.values()],
    attempts: 1,
  }

  function* steps(): Generator<Step> {
    for (const part of parts) {
      for (const documents of batchesOf(part.read(), TRIALS_PER_STEP)) {
        const planned = documents.map(loadDocument).map((document) => {
          const task = planTask(document, part)
          const trial = {
            id: deriveId('trl', { job: job.id, task: task.name }),
            agent: agent.name,
            task: task.name,
            attempt: 1,
          }
          return { document, task, trial }
        })
        yield {
          type: 'plan_trials',
          tasks: planned.map(({ task }) => task),
          trials: planned.map(({ trial }) => trial),
        }
        for (const { document, task, trial } of planned) {
          const execution = readDocument(document, part.metrics)
          const artifacts = [...execution.artifacts, ...originals.splice(0)]
          yield* executionSteps({ job, agent, task, trial, executionId: 0 }, { ...execution, artifacts })
        }
      }
    }
  }
  return { job, steps: steps(), ending: 'completed', finishedAt: null }
}

function readResults(file: SourceFile, warn: Warn): ImportedRun {
  const { folder, path } = file
  const place = folder.placeOf(path)
  const data = fieldsOf(JsonText.ofFile(file).readApart('samples.*'))
  const results = checkShape(resultsSchema, data, () => place)
  const tasks = [...results.results.keys()].filter((name) => !isGroup(results, name))
  if (tasks.length === 0) throw invalidAt(place, 'this lm-evaluation-harness file has no results.')
  const mask = new KeyMask()
  const given = { ...results.config, model_args: modelArgumentsOf(results) }
  const settings = fieldsOf(mask.maskSettings(given) ?? given)
  if (mask.hasMasked) warn(`${place}: ${KEYS_MASKED}`)

  const files = findSamples(file)
  const plannedOf = (task: string): number => results['n-samples'].get(task)?.effective ?? 0
  const parts = tasks.flatMap((task): Part[] => {
    const [samples, inline] = [files.get(task), results.samples.get(task)]
    if (!samples && !inline) return []
    const read = (): StoredDocument[] => {
      const filters = results.configs.get(task)?.filter_list?.map(({ name }) => name) ?? []
      const items = (): Iterable<FileItem> =>
        samples ? itemsOf({ folder, path: samples }, warn) : entriesOf(textsIn(inline), `${place}, ${task}`)
      const documents =
        orWarn(warn, 'Its samples are left out.', () => gatherDocuments(items(), filters, warn)) ?? []
      if (documents.length < plannedOf(task))
        warn(
          `${place}: ${task} ran ${countOf(plannedOf(task), 'document')}, and its samples hold ${formatCount(documents.length)}.`,
        )
      return documents
    }
    return [{ task, metrics: metricsOf(results, task), prompted: promptedNames(results, task), read }]
  })
  if (parts.length < tasks.length) {
    const lacking = parts.length === 0 ? 'it' : countOf(tasks.length - parts.length, 'task')
    warn(
      `${place}: no samples were found for ${lacking}, so only the reported figures are known. The harness writes them with --log_samples.`,
    )
  }

  const { pretrained, model: named } = fieldsOf(settings.model_args)
  const members = new Set([...results.group_subtasks.values()].flat())
  const ranAt = (results.date ?? NaN) * 1000
  const inRun = parts.length > 0 && tasks.reduce((sum, task) => sum + plannedOf(task), 0)
  const run = toRun({
    job: {
      id: deriveId('job', { lm_eval: [results.date, results.model_name, data.results] }),
      created_at: isPlausibleTime(ranAt) ? new Date(ranAt).toISOString() : null,
      origin: {
        kind: 'import',
        format: 'lm-evaluation-harness',
        source: path,
        headline: headlineOf(results),
        ...(inRun && { trials_in_run: inRun }),
        ...asMetadata(
          mask.scrub({ ...Object.fromEntries(RUN_FIELDS.map((name) => [name, data[name]])), ...settings }),
        ),
      },
    },
    model: mask.scrub(results.model_name) || toText(pretrained ?? named) || text.parse(settings.model),
    names: [...results.results.keys()].filter((name) => !members.has(name)),
    parts,
    originals: [{ ...fileArtifact(folder, { path, role: 'original', mask }), path: 'job/results.json' }],
  })
  return { ...run, keys: mask.keys }
}

/** They name neither their model nor how each metric is summed up. */
function readSamplesAlone(file: SourceFile, warn: Warn): ImportedRun {
  const place = file.folder.placeOf(file.path)
  const documents = gatherDocuments(itemsOf(file, warn), [], warn)
  const [first] = documents
  if (!first) throw invalidAt(place, 'these lm-evaluation-harness samples have no line that can be read.')
  warn(
    `${place}: these samples come without their results file, so the model is unknown. Import the folder that holds both.`,
  )
  const task = taskOfSamples(file.path) ?? basename(file.path, '.jsonl')
  const metrics = metricsOf(resultsSchema.parse({}), task, metricKeysOf(loadDocument(first)))
  const id = deriveId('job', { lm_eval: documents.map((each) => digestOfValue(loadDocument(each))) })
  return toRun({
    job: {
      id,
      created_at: null,
      origin: { kind: 'import', format: 'lm-evaluation-harness', source: file.path, headline: [] },
    },
    model: null,
    names: [task],
    parts: [{ task, metrics, prompted: new Set(), read: () => documents }],
    originals: [],
  })
}

export const lmEvalFormat: ImportFormat = {
  lookedFor: 'an lm-evaluation-harness run: a JSON object with results and n-shot, beside its samples',
  matchFile(file) {
    const { folder, path, head } = file
    const has = (key: string): boolean => hasJsonKey(head, key)
    if (!/^\s*[[{]/.test(head)) return null
    if (
      has('results') &&
      (has('n-shot') || (has('versions') && has('config')) || (has('alias') && /"\w+_stderr,/.test(head)))
    )
      return withFiles((warn) => readResults(file, warn), folder, [path, ...findSamples(file).values()])
    return has('doc_id') && has('doc') && (has('resps') || taskOfSamples(path))
      ? withFiles((warn) => readSamplesAlone(file, warn), folder, [path])
      : null
  },
}
