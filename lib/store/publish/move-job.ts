import { and, eq, inArray } from 'drizzle-orm'
import { jobs, publishedJobs, trials } from '@/db/schema'
import { parseExecutionId } from '@/lib/domain/hosted/execution-id'
import { recordAll } from '@/lib/domain/recorder'
import { isExecuting, TRIAL_STATUSES } from '@/lib/domain/trial/status'
import { createStoreRecorder } from '../recorder/store-recorder'
import type { Store } from '../store'
import { releaseUnstartedKeys } from './hosted-execution'
import { finishExecution } from './move-execution'
import { findPublishedJob, signOfLife } from './published-job'

/** Keeps alive the Jobs of these executions. An id that names none of the project's is passed over. */
export async function hearFromWorker(store: Store, executionIds: readonly string[]): Promise<void> {
  const trialIds = executionIds.flatMap((id) => parseExecutionId(id)?.trial_id ?? [])
  const rows = await store.db
    .selectDistinct({ id: jobs.id, run: jobs.run })
    .from(trials)
    .innerJoin(jobs, eq(jobs.id, trials.job_id))
    .innerJoin(publishedJobs, eq(publishedJobs.job_id, jobs.id))
    .where(and(eq(jobs.project_id, store.projectId), inArray(trials.id, trialIds)))
  for (const { id, run } of rows) await recordAll(createStoreRecorder(store, id), [signOfLife(run)])
}

/** A client that could not record everything may yet fill in its open executions, so only a cancel ends them. */
export async function endPublishedJob(
  store: Store,
  jobId: string,
  ending: 'cancelled' | 'stopped',
  reason: string | null,
): Promise<void> {
  const job = await findPublishedJob(store, jobId)
  if (ending === 'cancelled') {
    const executing = inArray(trials.status, TRIAL_STATUSES.filter(isExecuting))
    for (const trial of await store.db
      .select()
      .from(trials)
      .where(and(eq(trials.job_id, job.id), executing))) {
      const key = { trial_id: trial.id, execution_id: trial.executions - 1 }
      await finishExecution(store, { key, trial, job }, { status: 'cancelled' })
    }
  }
  const at = new Date().toISOString()
  await recordAll(createStoreRecorder(store, job.id), [
    { type: 'finish_job', run: job.run, at, ending, reason },
  ])
  await releaseUnstartedKeys(store, eq(trials.job_id, job.id))
}
