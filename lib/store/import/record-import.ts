import { existsSync } from 'node:fs'
import { and, eq, isNotNull, isNull } from 'drizzle-orm'
import { jobs } from '@/db/schema'
import { isTrialbookError } from '@/lib/domain/errors'
import { HEARTBEAT_INTERVAL_MS } from '@/lib/domain/job/status'
import {
  type AddReviewStep,
  flushingAtHeartbeats,
  type PlanAuditStep,
  recordAll,
  type Recorder,
  type Step,
} from '@/lib/domain/recorder'
import { FIRST_PROJECT } from '@/lib/domain/team/access'
import { withEstimates } from '@/lib/formats/estimates/with-estimates'
import type { ImportedRun, Warn } from '@/lib/formats/import/import-format'
import { currentProcess } from '@/lib/system/processes'
import { jobDirectory } from '@/lib/system/settings'
import { FolderSync } from '../folder-sync'
import { clearLeftovers } from '../jobs/delete-job'
import { forgetDeletion } from '../jobs/deletions'
import { findJobOrNull, isJobInterrupted, isJobLive } from '../jobs/job-row'
import { createStoreRecorder } from '../recorder/store-recorder'
import type { Store } from '../store'
import { hasReceivedTraces } from '../traces/recorded-traces'
import { notingBlobs } from '../unused-blobs'

type GradingStep = AddReviewStep | PlanAuditStep

function isGrading(step: Step): step is GradingStep {
  return step.type === 'add_review' || step.type === 'plan_audit'
}

/** The Job may have been graded or audited here too since it was exported, and neither is ever replaced. */
function gradingAdder(store: Store, jobId: string, warn: Warn): (step: GradingStep) => Promise<void> {
  // Their reviews must not count under an audit here that only shares the name.
  const refusedAudits = new Set<string>()
  return async (step) => {
    if (step.type === 'add_review' && refusedAudits.has(step.review.verifier_name)) return
    try {
      await recordAll(createStoreRecorder(store, jobId), [step])
    } catch (error) {
      if (!isTrialbookError(error)) throw error
      if (step.type === 'plan_audit') refusedAudits.add(step.audit.name)
      const subject =
        step.type === 'plan_audit'
          ? `The audit "${step.audit.name}", with its reviews,`
          : `The review of ${step.review.trial_id} by ${step.review.reviewer}`
      warn(`${subject} is left out. ${error.message}`)
    }
  }
}

/** The folder is in this home, or is being written in another server's. */
async function hasOwnFolder(store: Store, jobId: string): Promise<boolean> {
  if (existsSync(jobDirectory(store.home, jobId))) return true
  const [job] = await store.db
    .select()
    .from(jobs)
    .where(and(eq(jobs.id, jobId), isNotNull(jobs.folder_cursor), isNull(jobs.ending)))
  return job !== undefined && !isJobInterrupted(store, job)
}

/** A Job that was run here gets its executions only from its own folder, and one of live traces only from those. */
async function addGradesAndAnnotations(store: Store, { job, steps }: ImportedRun, warn: Warn): Promise<void> {
  await new FolderSync({ ...store, projectId: FIRST_PROJECT }, warn).catchUp()
  const addGrading = gradingAdder(store, job.id, warn)
  const recorder = createStoreRecorder(store, job.id)
  for await (const step of steps) {
    if (isGrading(step)) await addGrading(step)
    else if (step.type === 'annotate') await recorder.record(step)
  }
  await recorder.flush()
}

/** The Job is finished last, so an import that is killed shows as interrupted and never as whole. */
async function recordRun(store: Store, recorder: Recorder, run: ImportedRun, warn: Warn): Promise<void> {
  const { job, ending, finishedAt, reason = null } = run
  const addGrading = gradingAdder(store, job.id, warn)
  // The exported Job may still be running here. Then only its runner may send heartbeats or end it.
  const stored = await findJobOrNull(store, job.id)
  const isLive = stored !== null && isJobLive(store, stored)
  const shouldRecord = (step: Step): boolean =>
    !(isLive && step.type === 'finish_job' && step.ending === 'interrupted')
  let lastHeartbeat = isLive ? Infinity : 0
  let lastStep: Step | undefined
  // An export replays its runs from the first. Any other source goes on in the latest.
  let latestRun = run.isOwnRecord ? 0 : (stored?.run ?? 0)
  await recorder.record({ type: 'plan_job', job })
  for await (const step of run.isOwnRecord ? run.steps : withEstimates(run)) {
    lastStep = step
    if (step.type === 'heartbeat' && !run.isOwnRecord) latestRun = step.run
    if (isGrading(step)) await recorder.flush().then(() => addGrading(step))
    else if (shouldRecord(step)) await recorder.record(step)
    if (Date.now() - lastHeartbeat < HEARTBEAT_INTERVAL_MS) continue
    lastHeartbeat = Date.now()
    const at = new Date(lastHeartbeat).toISOString()
    await recorder.record({ type: 'heartbeat', run: latestRun, at, runner: currentProcess() })
  }
  const finish: Step = { type: 'finish_job', run: 0, at: finishedAt, ending, reason }
  await recordAll(recorder, lastStep?.type === 'finish_job' ? [] : [finish].filter(shouldRecord))
}

export async function recordImport(store: Store, run: ImportedRun, warn: Warn): Promise<void> {
  const { id } = run.job
  await clearLeftovers(store)
  await forgetDeletion(store, id)
  if ((await hasOwnFolder(store, id)) || (await hasReceivedTraces(store, id)))
    return addGradesAndAnnotations(store, run, warn)
  await notingBlobs(store, (beforeBlobs) => {
    const recorder = createStoreRecorder(store, id, undefined, { beforeBlobs, keepsSmallBlobs: true })
    return recordRun(store, flushingAtHeartbeats(recorder), run, warn)
  })
}
