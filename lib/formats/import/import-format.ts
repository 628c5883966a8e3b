import { isTrialbookError, messageOf } from '@/lib/domain/errors'
import type { JobPlan } from '@/lib/domain/job/plan'
import type { JobEnding } from '@/lib/domain/job/status'
import type { Step } from '@/lib/domain/recorder'
import { asOutage } from '@/lib/system/outage'
import type { SourceFolder } from '../files/source-folder'

export type Warn = (message: string) => void

/** A `Warn` for a file that is only peeked at, or whose faults are told when it is read again. */
export function ignoreWarning(): void {}

/** A run as a source of Recorder steps. */
export interface ImportedRun {
  job: JobPlan
  /** All that comes between planning the Job and finishing it, with each Trial's steps together. */
  steps: Iterable<Step> | AsyncIterable<Step>
  /** `interrupted` when the source never finished. */
  ending: JobEnding
  finishedAt: string | null
  /** Why it ended early. */
  reason?: string
  /** The keys that its settings hold, which its names and texts may quote. */
  keys?: Iterable<string>
  /** Trialbook wrote it, so nothing is added to it, not even an estimate. */
  isOwnRecord?: true
  /** For a run with no id of its own: its Trials, and the same run as another Job than one that starts alike. */
  content?: { trialIds: string[]; apartFrom: (storedTrialIds: ReadonlySet<string>) => ImportedRun }
}

/** Nothing but what it takes to recognise the run has been read yet. */
export interface RunReader {
  (warn: Warn): ImportedRun | Promise<ImportedRun>
  /** Real paths: its own file, then any that it folds in, which are no runs themselves. */
  files?: string[]
  piece?: Piece
}

/** What may make one run together with others that an import has found, such as a session in a folder of them. */
export interface Piece<Value = unknown> {
  /** Pieces are joined with those of the same group. */
  group: string
  value: Value
  /** The runs that the values make, each with its file or folder. */
  join(values: Value[]): { read: RunReader; place: string }[]
}

/** `paths` are the run's own file, and then those that it folds in. */
export function withFiles(read: RunReader, folder: SourceFolder, paths: readonly string[]): RunReader {
  return Object.assign(read, { files: paths.flatMap((path) => folder.find(path) ?? []) })
}

export interface SourceFile {
  folder: SourceFolder
  path: string
  /** The start of the file, as text. */
  head: string
  /** The user named this file, and not a folder that holds it. */
  isNamed: boolean
}

/** Tells its runs by their content, never by their names. */
export interface ImportFormat {
  /** Completes "Looked for …". */
  lookedFor: string
  matchFolder?(folder: SourceFolder): RunReader | null
  matchFile?(file: SourceFile): RunReader | null
}

/** The source is at fault, or the system would not let it be read. A full disk is no reason to leave a part out. */
export function isUnreadable(error: unknown): boolean {
  if (isTrialbookError(error, 'invalid_input')) return true
  return error instanceof Error && 'syscall' in error && asOutage(error) === null
}

/** Turns a part that cannot be read into a warning and null, so that the rest comes in. */
export function orWarn<Value>(warn: Warn, consequence: string, read: () => Value): Value | null {
  try {
    return read()
  } catch (error) {
    if (!isUnreadable(error)) throw error
    warn(`${messageOf(error)} ${consequence}`)
    return null
  }
}
