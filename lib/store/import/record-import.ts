import { existsSync } from 'node:fs'
import { isTrialbookError } from '@/lib/domain/errors'
import { HEARTBEAT_INTERVAL_MS } from '@/lib/domain/job-status'
import { type AddReviewStep, recordAll, type Step } from '@/lib/domain/recorder'
import type { ImportedRun, Warn } from '@/lib/formats/import/import-format'
import { currentProcess } from '@/lib/system/processes'
import { jobDirectory } from '@/lib/system/settings'
import { FolderSync } from '../folder-sync'
import { forgetDeletion } from '../jobs/deletions'
import { createStoreRecorder } from '../recorder/store-recorder'
import type { Store } from '../store'

/** The Trial may have been graded here too since it was exported, and a review is never replaced. */
async function addReview(store: Store, jobId: string, step: AddReviewStep, warn: Warn): Promise<void> {
  try {
    await recordAll(createStoreRecorder(store, jobId), [step])
  } catch (error) {
    if (!isTrialbookError(error)) throw error
    warn(`The review of ${step.review.trial_id} by ${step.review.reviewer} is left out. ${error.message}`)
  }
}

/** A Job that was run in this home owes its executions to its own folder, which may be live. */
async function addReviewsOnly(store: Store, { job, steps }: ImportedRun, warn: Warn): Promise<void> {
  await new FolderSync(store, warn).catchUp()
  for await (const step of steps) if (step.type === 'add_review') await addReview(store, job.id, step, warn)
}

/** The Job is finished last, so an import that is killed shows as interrupted and never as whole. */
export async function recordImport(store: Store, run: ImportedRun, warn: Warn): Promise<void> {
  const { job, steps, ending, finishedAt, reason = null } = run
  await forgetDeletion(store, job.id)
  if (existsSync(jobDirectory(store.home, job.id))) return addReviewsOnly(store, run, warn)
  const recorder = createStoreRecorder(store, job.id)
  let lastBeat = 0
  await recorder.record({ type: 'plan_job', job })
  for await (const step of steps) {
    if (step.type === 'add_review') await recorder.flush().then(() => addReview(store, job.id, step, warn))
    else await recorder.record(step)
    if (Date.now() - lastBeat < HEARTBEAT_INTERVAL_MS) continue
    lastBeat = Date.now()
    const at = new Date(lastBeat).toISOString()
    await recordAll(recorder, [{ type: 'heartbeat', run: 0, at, runner: currentProcess() }])
  }
  const finish: Step = { type: 'finish_job', run: 0, at: finishedAt, ending, reason }
  await recordAll(recorder, [finish])
}
