import { everyLineOf } from '../files/json-lines'
import { checkShape, parseJsonAt } from '../files/parse'
import type { SourceFolder } from '../files/source-folder'
import { orWarn, type Warn } from '../import/import-format'
import { eventSchema, EVENTS_FILE, type JobResult, jobResultSchema, RESULT_FILE } from './documents'
import { readOptional } from './optional-file'

/** What only a Job's events tell. Trials go by the names of their folders. */
export interface History {
  startedAt: string | null
  completedAt: string | null
  /** It was started again after it last ended. */
  isReopened: boolean
  /** The latest execution of each Trial after which a retry was due. */
  retried: Map<string, number | null>
  /** By `reviewKey`. */
  reviewedAt: Map<string, string | null>
}

export function reviewKey(trial: string, verifier: string): string {
  return `${trial}/${verifier}`
}

export function readHistory(folder: SourceFolder, warn: Warn): History {
  const history: History = {
    startedAt: null,
    completedAt: null,
    isReopened: false,
    retried: new Map(),
    reviewedAt: new Map(),
  }
  const file = folder.find(EVENTS_FILE)
  let number = 0
  for (const line of file === null ? [] : everyLineOf(file)) {
    number += 1
    if (line.trim() === '') continue
    const place = (): string => `${folder.placeOf(EVENTS_FILE)}, line ${number}`
    const read = (): unknown => parseJsonAt(line.trim(), place)
    const event = orWarn(warn, 'The event is not used.', () => checkShape(eventSchema, read(), place))
    if (!event) continue
    const { type, timestamp, trial_id, execution_id, data } = event
    history.startedAt ??= timestamp
    if (type === 'completed') Object.assign(history, { completedAt: timestamp, isReopened: false })
    if (type === 'queued' && history.completedAt) history.isReopened = true
    if (type === 'retrying' && trial_id) history.retried.set(trial_id, execution_id)
    if (trial_id && data?.verifier) history.reviewedAt.set(reviewKey(trial_id, data.verifier), timestamp)
  }
  return history
}

/** The file repeats every Trial's result. Its keys are sorted, so all that we need comes before those. */
export function readJobResult(folder: SourceFolder, warn: Warn): JobResult | null {
  const summary = /^\{"aggregates":.*?"status":"\w+".*?(?=,"trials":\[)/.exec(folder.readHead(RESULT_FILE))
  try {
    return jobResultSchema.parse(JSON.parse(`${summary?.[0]}}`))
  } catch {
    return readOptional(folder, RESULT_FILE, jobResultSchema, warn)
  }
}
