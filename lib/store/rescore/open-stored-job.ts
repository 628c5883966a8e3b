import type { Annotation } from '@/lib/domain/annotations/annotation'
import { stillRunning } from '@/lib/domain/job/job-state'
import { type JobPlan, originalOf, refuseScan } from '@/lib/domain/job/plan'
import type { StoredJob } from '@/lib/domain/job/stored-job'
import { mapByName } from '@/lib/values/iterables'
import { asStoredText } from '@/lib/values/scalars'
import { findTriedVerifiers } from '../agreement/tuning-jobs'
import { annotationPages } from '../annotations/read-annotations'
import { loadAuditBatches } from '../audits/load-audits'
import { loadTrialStates, summarizeJob } from '../jobs/get-job'
import { findJob, findJobOrNull, isJobLive, type JobRow } from '../jobs/job-row'
import { loadTaskPlans } from '../jobs/load-tasks'
import type { Store } from '../store'
import { loadReviews } from '../trials/trial-evidence'
import { getRescoreReport } from './get-rescore-report'
import { createExecutionLoader } from './load-executions'

/** The Job itself, unless it is a rescore that lacks Trials which its original has. Then only the original is whole. */
export async function findJobToRescore(store: Store, idOrPrefix: string): Promise<JobRow> {
  let job = await findJob(store, idOrPrefix)
  const seen = new Set<string>()
  while (!isJobLive(store, job) && !seen.has(job.id)) {
    seen.add(job.id)
    const report = await getRescoreReport(store, job.plan)
    if (report?.not_reached) job = await findJob(store, report.job_id)
  }
  return job
}

/** Episodes and artifacts are read as they are asked for, so the store must stay open while the result is in use. */
async function readStoredJob(store: Store, row: JobRow): Promise<StoredJob> {
  const { id, name, plan } = row
  refuseScan(plan)
  const tasks = await loadTaskPlans(store, id)
  // A Trial's row has its Task's name as a column can hold it.
  const exactNames = new Map(tasks.map((task) => [asStoredText(task.name), task.name]))
  // A Job of live traces may have gained an Agent since its plan was read.
  const agents = mapByName(plan.agents)
  const trials = (await loadTrialStates(store, id)).filter(({ agent }) => agents.has(agent))
  return {
    job: { ...plan, name },
    partial: (await summarizeJob(store, row)).partial,
    tasks,
    trials: trials.map((trial) => ({ ...trial, task: exactNames.get(trial.task) ?? trial.task })),
    audits: await loadAuditBatches(store.db, id),
    tried: await findTriedVerifiers(store, id),
    async loadAnnotations() {
      const pages: Annotation[][] = []
      for await (const page of annotationPages(store, id)) pages.push(page)
      return pages.flat()
    },
    loadExecution: createExecutionLoader(store, trials),
    loadReviews: (trialId) => loadReviews(store.db, trialId),
  }
}

/** A Job for a new one to carry Trials over from. */
export async function openStoredJob(store: Store, idOrPrefix: string): Promise<StoredJob> {
  const row = await findJob(store, idOrPrefix)
  if (isJobLive(store, row)) throw stillRunning(row.id)
  return readStoredJob(store, row)
}

/** The Job that `job` carries Trials over from, as it is now. Null if there is none, or it is not here. */
export async function findOriginal(store: Store, job: JobPlan): Promise<StoredJob | null> {
  const id = originalOf(job)
  const row = id === null ? null : await findJobOrNull(store, id)
  return row && readStoredJob(store, row)
}
