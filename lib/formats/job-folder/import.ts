import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import type { z } from 'zod'
import { messageOf } from '@/lib/domain/errors'
import { taskPlanSchema, trialPlanSchema } from '@/lib/domain/job/plan'
import type { Step } from '@/lib/domain/recorder'
import { batchesOf } from '@/lib/values/iterables'
import { readJsonLines } from '../files/json-lines'
import { invalidAt } from '../files/parse'
import { allowForBroken } from '../import/broken-trials'
import { type ImportedRun, type ImportFormat, isUnreadable, orWarn, type Warn } from '../import/import-format'
import { listAnnotationFiles, readAnnotationFile } from './annotation-files'
import { findJobPlan } from './documents'
import {
  CONFIG_FILE,
  EVENTS_FILE,
  type FolderEvent,
  folderEventSchema,
  TASKS_FILE,
  TRIALS_FILE,
} from './layout'
import { JobFolderReader } from './reader'

const OUR_FORMAT = /"format"\s*:\s*"trialbook\.job\//
const PLANS_PER_STEP = 500

/** Trialbook writes none, and one could lead the reader out of the folder. */
export function refuseLinks(directory: string): void {
  for (const entry of readdirSync(directory, { withFileTypes: true })) {
    const path = join(directory, entry.name)
    if (entry.isDirectory()) refuseLinks(path)
    else if (!entry.isFile())
      throw invalidAt(path, 'a Job folder may hold only files and folders, and this is a link.')
  }
}

/** Reads a folder once, as it stands. It may have been saved again by other hands, so byte offsets are not trusted. */
export class ImportedFolderReader extends JobFolderReader {
  private readonly brokenTrials = new Set<string | null>()

  protected override isAtRest(): boolean {
    return true
  }

  *allSteps(warn: Warn): Generator<Step> {
    try {
      for (const tasks of batchesOf(this.lines(TASKS_FILE, taskPlanSchema), PLANS_PER_STEP))
        yield { type: 'plan_trials', tasks, trials: [] }
      for (const trials of batchesOf(this.lines(TRIALS_FILE, trialPlanSchema), PLANS_PER_STEP))
        yield { type: 'plan_trials', tasks: [], trials }
      for (const event of this.lines(EVENTS_FILE, folderEventSchema)) yield* this.tolerantStepsOf(event, warn)
    } catch (error) {
      if (!isUnreadable(error)) throw error
      warn(`${messageOf(error)} What follows it is left out.`)
    }
    for (const execution of this.open.values()) {
      yield* orWarn(warn, 'It is left out.', () => [...this.contentsOf(execution)]) ?? []
    }
    for (const file of listAnnotationFiles(this.directory))
      yield* orWarn(warn, 'Its labels and notes are left out.', () => [readAnnotationFile(file)]) ?? []
    // This changes nothing in a Job whose last run has ended.
    yield { type: 'finish_job', run: this.run, at: null, ending: 'interrupted', reason: null }
  }

  private *tolerantStepsOf(event: FolderEvent, warn: Warn): Generator<Step> {
    if (event.type === 'planned' || this.brokenTrials.has(event.trial_id)) return
    const read = (): Step[] =>
      Array.from(this.stepsOf(event), (step) => allowForBroken(step, this.brokenTrials))
    if (event.type === 'audited')
      return yield* orWarn(warn, 'Its Trials are left out of the audit.', read) ?? []
    const steps = event.trial_id === null ? read() : orWarn(warn, 'The Trial is left unfinished.', read)
    if (steps === null) {
      this.brokenTrials.add(event.trial_id)
      this.open.delete(String(event.trial_id))
      return
    }
    yield* steps
    this.track(event)
  }

  private *lines<Value>(file: string, schema: z.ZodType<Value>): Generator<Value> {
    for (const { value } of readJsonLines(join(this.directory, file), schema, { isAtRest: true })) yield value
  }
}

/** All that can be read of a folder that nobody is writing. A damaged Trial costs only itself. */
export function readableSteps(directory: string, warn: Warn): Generator<Step> {
  return new ImportedFolderReader(directory).allSteps(warn)
}

function readJobFolder(directory: string, warn: Warn): ImportedRun {
  refuseLinks(directory)
  const job = findJobPlan(directory)
  if (job === null) throw invalidAt(directory, `this Job folder has lost its ${CONFIG_FILE}.`)
  // The steps tell how each of the Job's runs ended.
  return {
    job,
    steps: readableSteps(directory, warn),
    ending: 'interrupted',
    finishedAt: null,
    isOwnRecord: true,
  }
}

/** Data only: the folder's `sources` and `inputs.json` are never read. */
export const jobFolderFormat: ImportFormat = {
  lookedFor: 'a Trialbook Job folder or export',
  matchFolder: (folder) =>
    OUR_FORMAT.test(folder.readHead(CONFIG_FILE)) ? (warn) => readJobFolder(folder.placeOf('.'), warn) : null,
}
