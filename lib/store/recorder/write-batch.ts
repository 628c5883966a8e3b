import { eq, sql } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { jobs } from '@/db/schema'
import { rebuildTotals } from '../jobs/job-totals'
import type { Store } from '../store'
import { type LockedJob, lockJob } from './locked-job'
import { findScanLabels } from './scan-labels'
import type { StagedExecutionStep, StagedStep } from './staged-step'
import { writeAnnotations } from './write-annotations'
import { writeAudit } from './write-audit'
import { writeExecutionSteps } from './write-executions'
import { writeJobPlan, writeTrialPlans } from './write-plan'
import { writeReview } from './write-review'
import { writeRunStep } from './write-run'

/** Stores all of the steps or none. */
export async function writeBatch(store: Store, jobId: string, steps: readonly StagedStep[]): Promise<void> {
  await store.db.transaction(async (tx) => {
    // Plans depend on no other step, so they go first and leave longer stretches to be written in bulk.
    for (const step of steps) if (step.type === 'plan_job') await writeJobPlan(tx, store.projectId, step.job)
    await writeUnderLock(tx, await lockJob(tx, store.projectId, jobId), steps)
  })
}

/** All but `plan_job`, in a transaction that has the Job's lock. */
export async function writeUnderLock(
  tx: Database,
  locked: LockedJob,
  steps: readonly StagedStep[],
): Promise<void> {
  let job = locked
  await writeTrialPlans(
    tx,
    job.id,
    steps.filter((step) => step.type === 'plan_trials'),
  )

  const stretch: StagedExecutionStep[] = []
  for (const step of steps) {
    if (step.type === 'plan_job' || step.type === 'plan_trials' || step.type === 'annotate') continue
    if ('execution_id' in step) {
      stretch.push(step)
      continue
    }
    await writeExecutionSteps(tx, job, stretch.splice(0))
    if (step.type === 'heartbeat' || step.type === 'finish_job') job = await writeRunStep(tx, job, step)
    else if (step.type === 'plan_audit') await writeAudit(tx, job, step)
    else await writeReview(tx, job, step)
  }
  await writeExecutionSteps(tx, job, stretch)
  const annotations = steps.flatMap((step) => (step.type === 'annotate' ? step.annotations : []))
  if (annotations.length > 0) await writeAnnotations(tx, job.id, annotations)
  const labels = await findScanLabels(tx, job, steps)
  if (labels) await writeUnderLock(tx, labels.scanned, [labels.step])

  if (steps.every(({ type }) => type === 'heartbeat' || type === 'append_records' || type === 'annotate'))
    return
  const [changed] = await tx
    .update(jobs)
    .set({ revision: sql`${jobs.revision} + 1` })
    .where(eq(jobs.id, job.id))
    .returning({ revision: jobs.revision })
  // Otherwise the first list after an import of many Jobs would read every Trial of them all.
  if (changed && steps.some(({ type }) => type === 'finish_job'))
    await rebuildTotals(tx, { ...job, ...changed })
}
