import { messageOf, TrialbookError } from '@/lib/domain/errors'
import { HEARTBEAT_INTERVAL_MS } from '@/lib/domain/job-status'
import type { JobPlan } from '@/lib/domain/plan'
import { recordAll, type Step } from '@/lib/domain/recorder'
import { findRuns } from '@/lib/formats/find-runs'
import { type ImportedRun, isUnreadable, type Warn } from '@/lib/formats/import/import-format'
import { currentProcess } from '@/lib/system/processes'
import { createStoreRecorder } from './recorder/store-recorder'
import type { Store } from './store'

/** The public JSON of `trialbook import`. */
export interface ImportReport {
  jobs: { id: string; name: string }[]
  warnings: string[]
}

export interface ImportListeners {
  onJob?: (job: JobPlan) => void
  onWarning?: Warn
}

/** The Job is finished last, so an import that is killed shows as interrupted and never as whole. */
async function recordRun(
  store: Store,
  { job, steps, ending, finishedAt, reason }: ImportedRun,
): Promise<void> {
  const recorder = createStoreRecorder(store, job.id)
  let lastBeat = 0
  await recorder.record({ type: 'plan_job', job })
  for await (const step of steps) {
    await recorder.record(step)
    if (Date.now() - lastBeat < HEARTBEAT_INTERVAL_MS) continue
    lastBeat = Date.now()
    const at = new Date(lastBeat).toISOString()
    await recordAll(recorder, [{ type: 'heartbeat', run: 0, at, runner: currentProcess() }])
  }
  const finish: Step = { type: 'finish_job', run: 0, at: finishedAt, ending, reason: reason ?? null }
  await recordAll(recorder, [finish])
}

/**
 * Stores every run under the paths. Nothing is stored unless each path holds a run. One that cannot be read
 * is a warning beside others, and an error when it is all that its path holds.
 */
export async function importRuns(
  store: Store,
  paths: readonly string[],
  { onJob, onWarning }: ImportListeners = {},
): Promise<ImportReport> {
  const jobs = new Map<string, string>()
  const warnings = new Set<string>()
  const warn: Warn = (message) => {
    if (!warnings.has(message)) onWarning?.(message)
    warnings.add(message)
  }

  for (const readers of paths.map((path) => findRuns(path, warn))) {
    let failures = 0
    for (const read of readers) {
      let run: ImportedRun
      try {
        run = await read(warn)
      } catch (error) {
        if (!isUnreadable(error)) throw error
        failures += 1
        if (failures === readers.length) throw new TrialbookError('invalid_input', messageOf(error))
        warn(`${messageOf(error)} The run is left out.`)
        continue
      }
      onJob?.(run.job)
      await recordRun(store, run)
      jobs.set(run.job.id, run.job.name)
    }
  }
  return { jobs: Array.from(jobs, ([id, name]) => ({ id, name })), warnings: [...warnings] }
}
