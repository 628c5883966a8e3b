import { eq } from 'drizzle-orm'
import { auditResults } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import type { StoredExecution, StoredJob } from '@/lib/domain/job/stored-job'
import type { AuditBatch } from '@/lib/domain/reviews/audit'
import { selectedExecutionId } from '@/lib/domain/trial/status'
import type { TrialState } from '@/lib/domain/trial/trial'
import { groupBy } from '@/lib/results/group'
import { asStoredText } from '@/lib/values/scalars'
import { loadAudits } from '../audits/load-audits'
import { contentSteps } from '../export/execution-steps'
import { loadTrialStates, summarizeJob } from '../jobs/get-job'
import { findJob, isJobLive, type JobRow } from '../jobs/job-row'
import { loadTaskPlans } from '../jobs/load-tasks'
import type { Store } from '../store'
import { loadFinishedExecutions, loadReviews } from '../trials/trial-evidence'
import { getRescoreReport } from './get-rescore-report'
import { loadAnnotationsToCarry } from './load-carried-annotations'

async function loadExecution(store: Store, trial: TrialState): Promise<StoredExecution | null> {
  const execution_id = selectedExecutionId(trial)
  if (execution_id === null) return null
  const finished = (await loadFinishedExecutions(store.db, trial.id))[execution_id]
  if (!finished) return null
  const { result, receipt } = finished
  const reviews = await loadReviews(store.db, trial.id)
  const stored: StoredExecution = { result, receipt, reviews, records: [], artifacts: [] }
  for await (const step of contentSteps(store, { trial_id: trial.id, execution_id })) {
    if (step.type === 'append_records') stored.records = step.records
    else if (step.type === 'add_artifact') stored.artifacts.push(step)
  }
  return stored
}

export async function loadAuditBatches({ db }: Store, jobId: string): Promise<AuditBatch[]> {
  const sent = await db
    .select({ name: auditResults.verifier_name, id: auditResults.trial_id, at: auditResults.requested_at })
    .from(auditResults)
    .where(eq(auditResults.job_id, jobId))
  return (await loadAudits(db, jobId)).flatMap((audit) => {
    const ofAudit = sent.filter(({ name }) => name === audit.name)
    const batches = groupBy(ofAudit, ({ at }) => at)
    return [...batches].map(([at, rows]) => ({ audit, at, trial_ids: rows.map(({ id }) => id) }))
  })
}

/** The Job itself, unless it is a rescore that lacks Trials which its original has. Then only the original is whole. */
export async function findJobToRescore(store: Store, idOrPrefix: string): Promise<JobRow> {
  let job = await findJob(store, idOrPrefix)
  const seen = new Set<string>()
  while (!isJobLive(job) && !seen.has(job.id)) {
    seen.add(job.id)
    const report = await getRescoreReport(store, job.plan)
    if (report?.not_reached) job = await findJob(store, report.job_id)
  }
  return job
}

/** Episodes and artifacts are read one Trial at a time, so the store must stay open while the result is in use. */
export async function openStoredJob(store: Store, idOrPrefix: string): Promise<StoredJob> {
  const row = await findJob(store, idOrPrefix)
  const { id, name, plan } = row
  if (isJobLive(row)) {
    throw new TrialbookError('conflict', `The Job ${id} is still running. Wait for it to end, or cancel it.`)
  }
  const tasks = await loadTaskPlans(store, id)
  // A Trial's row has its Task's name as a column can hold it.
  const exactNames = new Map(tasks.map((task) => [asStoredText(task.name), task.name]))
  const trials = await loadTrialStates(store, id)
  return {
    job: { ...plan, name },
    partial: (await summarizeJob(store, row)).partial,
    tasks,
    trials: trials.map((trial) => ({ ...trial, task: exactNames.get(trial.task) ?? trial.task })),
    audits: await loadAuditBatches(store, id),
    loadAnnotations: () => loadAnnotationsToCarry(store, id),
    loadExecution: (trial) => loadExecution(store, trial),
  }
}
