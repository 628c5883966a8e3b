import type { JobPlan } from '@/lib/domain/job/plan'
import type { Step } from '@/lib/domain/recorder'
import { groupBy } from '@/lib/results/group'
import { digestOfValue } from '@/lib/values/hash'
import { itemsOf } from '../files/json-items'
import type { JsonText } from '../files/json-text'
import { checkShape, hasJsonKey, invalidAt } from '../files/parse'
import { executionSteps } from '../import/execution-steps'
import { identifyByContent, type RunIds } from '../import/identity-by-content'
import {
  type ImportedRun,
  type ImportFormat,
  orWarn,
  type SourceFile,
  type Warn,
} from '../import/import-format'
import { entrySchema, type SurveyedEntry } from './entry'
import { domainOf, planAgent, planJob, planTask } from './plan'
import { readTrial } from './trial'

interface StoredEntry extends SurveyedEntry {
  digest: string
  json: JsonText
}

/** In the order of Task, then attempt. */
function surveyEntries(file: SourceFile, warn: Warn): StoredEntry[] {
  const read = new Map<string, StoredEntry>()
  for (const { data, place, json } of itemsOf(file, warn)) {
    orWarn(warn, 'The Trial is left out.', () => {
      const entry = checkShape(entrySchema, data, () => place)
      const { task_id, trial, reward, info } = entry
      const key = `trial ${trial} of task ${task_id}`
      if (read.has(key)) throw invalidAt(place, `it repeats ${key}.`)
      read.set(key, {
        task_id,
        trial,
        reward,
        info,
        domain: domainOf(entry),
        digest: digestOfValue(data),
        json,
      })
    })
  }
  if (read.size === 0)
    throw invalidAt(file.folder.placeOf(file.path), 'this tau-bench file has no Trial that can be read.')
  return [...read.values()].sort((a, b) => a.task_id - b.task_id || a.trial - b.trial)
}

function readResultFile(file: SourceFile, warn: Warn): ImportedRun {
  const entries = surveyEntries(file, warn)
  const byTask = [...groupBy(entries, ({ task_id }) => task_id)].map(([id, attempts]) => ({
    task: planTask(id, attempts),
    attempts,
  }))
  const tasks = byTask.map(({ task }) => task)
  const agent = planAgent(file.path)

  function* steps(job: JobPlan, { trialOf }: RunIds): Generator<Step> {
    const planned = byTask.flatMap(({ task, attempts }) =>
      attempts.map((entry) => {
        const trial = {
          id: trialOf(entry.digest),
          agent: agent.name,
          task: task.name,
          attempt: entry.trial + 1,
        }
        return { entry, task, trial }
      }),
    )
    yield { type: 'plan_trials', tasks, trials: planned.map(({ trial }) => trial) }
    for (const { entry, task, trial } of planned) {
      const original = entry.json.read()
      yield* executionSteps(
        { job, agent, task, trial, executionId: 0 },
        readTrial(entrySchema.parse(original), original),
      )
    }
  }

  // tau-bench plays every Task once before it plays any again.
  const asPlayed = entries.toSorted((a, b) => a.trial - b.trial)
  return identifyByContent(
    asPlayed.map(({ digest }) => digest),
    (ids) => {
      const job = planJob({ id: ids.job, path: file.path, agent, entries, tasks })
      return { job, steps: steps(job, ids), ending: 'completed', finishedAt: null }
    },
  )
}

export const tauBenchFormat: ImportFormat = {
  lookedFor: 'a tau-bench result file: one or more JSON objects with task_id, reward, info and traj',
  matchFile(file) {
    const hasKey = (key: string): boolean => hasJsonKey(file.head, key)
    // A lone record must look more like one, since other transcripts are objects with the same keys.
    const isRecord = /^\s*\{/.test(file.head) && hasKey('reward') && /"task_id"\s*:\s*\d/.test(file.head)
    const isList = /^\s*\[\s*\{/.test(file.head) && ['task_id', 'reward'].some(hasKey)
    const matches = (isRecord || isList) && ['info', 'traj'].every(hasKey)
    return matches ? (warn) => readResultFile(file, warn) : null
  },
}
