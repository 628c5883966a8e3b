import { isTrialbookError, messageOf, TrialbookError } from '@/lib/domain/errors'
import type { JobPlan } from '@/lib/domain/job/plan'
import { joinPieces } from '@/lib/formats/find-runs'
import { type ImportedRun, isUnreadable, type RunReader, type Warn } from '@/lib/formats/import/import-format'
import { Unpacker } from '@/lib/formats/import/unpacker'
import { withoutKeys } from '@/lib/formats/import/without-keys'
import { identifyRun } from './import-identity'
import { findJob } from '../jobs/job-row'
import { recordImport } from './record-import'
import { asUpdate } from './update-job'
import type { Store } from '../store'

/** The public JSON of `trialbook import`. */
export interface ImportReport {
  jobs: { id: string; name: string }[]
  warnings: string[]
}

interface ImportListeners {
  onJob?: (job: JobPlan) => void
  onWarning?: Warn
}

/** A run that cannot be read is a warning beside others, and an error when it is all that its path holds. */
async function* readRuns(readers: readonly RunReader[], warn: Warn): AsyncGenerator<ImportedRun> {
  let failures = 0
  for (const read of readers) {
    try {
      yield await read(warn)
    } catch (error) {
      if (!isUnreadable(error)) throw error
      failures += 1
      if (failures === readers.length) throw new TrialbookError('invalid_input', messageOf(error))
      warn(`${messageOf(error)} The run is left out.`)
    }
  }
}

/** Stores every run under the paths, and in the zips among them. Nothing is stored unless each path holds a run. */
export async function importRuns(
  store: Store,
  paths: readonly string[],
  { onJob, onWarning }: ImportListeners = {},
): Promise<ImportReport> {
  const jobs = new Map<string, string>()
  const warnings = new Set<string>()
  const unpacker = new Unpacker(store.home)
  const warn: Warn = (told) => {
    const message = unpacker.describe(told)
    if (!warnings.has(message)) onWarning?.(message)
    warnings.add(message)
  }

  try {
    const found: RunReader[][] = []
    for (const path of paths) found.push(await unpacker.findRuns(path, warn))
    const wholes = found.map((readers) => readers.filter(({ piece }) => !piece))
    for (const readers of [...wholes, joinPieces(found.flat())]) {
      for await (const read of readRuns(readers, warn)) {
        const run = withoutKeys(await identifyRun(store, read, warn), warn)
        onJob?.(run.job)
        await recordImport(store, await asUpdate(store, run, warn), warn)
        const { id, name, archived } = await findJob(store, run.job.id)
        if (archived) warn(`${name}: this Job is archived, so it is listed only among the archived Jobs.`)
        jobs.set(id, name)
      }
    }
  } catch (error) {
    if (!isTrialbookError(error) && !isUnreadable(error)) throw error
    const code = isTrialbookError(error) ? error.code : 'invalid_input'
    throw new TrialbookError(code, unpacker.describe(messageOf(error)), { cause: error })
  } finally {
    unpacker.remove()
  }
  return { jobs: Array.from(jobs, ([id, name]) => ({ id, name })), warnings: [...warnings] }
}
