import { and, asc, eq, inArray, sql } from 'drizzle-orm'
import { artifacts, auditResults, jobs, records, tasks, trials } from '@/db/schema'
import type { Artifact } from '@/lib/domain/trial/artifact'
import type { ExecutionResult, Receipt } from '@/lib/domain/trial/execution'
import type { AgentPlan, JobPlan, TaskPlan } from '@/lib/domain/job/plan'
import { type Review, reviewsShownTo, currentReviews } from '@/lib/domain/reviews/review'
import { selectedExecutionId, type TrialStatus } from '@/lib/domain/trial/status'
import type { Database } from '@/db/database'
import { type Audit, auditOfEntry } from '@/lib/domain/reviews/audit'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { groupBy } from '@/lib/results/group'
import { scoreRangeOf } from '@/lib/results/ranking'
import { withoutRefusals } from '@/lib/results/rescore-report'
import type { TrialAnnotations } from '@/lib/results/schemas/annotations'
import type { WithheldReview } from '@/lib/results/schemas/trial'
import type { Interval } from '@/lib/stats/interval'
import { loadAnnotations } from '../annotations/read-annotations'
import { findJob, isJobInterrupted } from '../jobs/job-row'
import { recentTotals } from '../jobs/job-totals'
import type { Store } from '../store'
import { loadFinishedExecutions, loadReviews } from './trial-evidence'
import { findTrial, type StoredTrial } from './trial-row'
import { IS_IN_AUDIT, loadAudits } from '../audits/load-audits'

export interface ExecutionDetail {
  execution_id: number
  status: TrialStatus
  selected: boolean
  /** Both are null while the execution is under way. */
  result: ExecutionResult | null
  receipt: Receipt | null
  artifacts: Artifact[]
  record_count: number
}

export interface TrialDetail {
  trial: StoredTrial
  job: { id: string; name: string; interrupted: boolean; plan: JobPlan; score_range: Interval }
  agent: AgentPlan
  task: TaskPlan
  executions: ExecutionDetail[]
  /** Under Verifiers and audits alike, superseded ones included. */
  reviews: Review[]
  audits: TrialAudit[]
}

/** Its result never enters the Trial's score. */
interface TrialAudit {
  audit: Audit
  result: VerifierResult
  rival_id: string | null
}

function byTrial<Row extends { trial_id: string }>(rows: Row[]): (trialId: string) => Row[] {
  const groups = groupBy(rows, ({ trial_id }) => trial_id)
  return (trialId) => groups.get(trialId) ?? []
}

async function loadTrialAudits(
  db: Database,
  jobId: string,
  ids: string[],
): Promise<(trialId: string) => TrialAudit[]> {
  const rows = await db
    .select()
    .from(auditResults)
    .where(and(inArray(auditResults.trial_id, ids), IS_IN_AUDIT))
  const audits = rows.length > 0 ? await loadAudits(db, jobId) : []
  const rowsOf = byTrial(rows)
  return (trialId) =>
    audits.flatMap((audit) =>
      rowsOf(trialId)
        .filter((row) => row.verifier_name === audit.name)
        .map((row) => ({ audit: auditOfEntry(audit, row), result: row.result, rival_id: row.rival_id })),
    )
}

/** Of each execution. Sequences have no gaps, and the index gives the last one without counting. */
function countRecords(db: Database, ids: string[]): Promise<{ trial_id: string; count: number | null }[]> {
  return db.execute<{ trial_id: string; count: number | null }>(sql`
    select ${trials.id} as trial_id, (
      select max(${records.sequence}) from ${records}
      where ${records.trial_id} = ${trials.id} and ${records.execution_id} = execution.number
    ) as count
    from ${trials}, generate_series(0, ${trials.executions} - 1) as execution (number)
    where ${inArray(trials.id, ids)} order by execution.number`)
}

async function loadExecutions(
  db: Database,
  ids: string[],
): Promise<(trial: StoredTrial) => ExecutionDetail[]> {
  const finishedOf = byTrial(await loadFinishedExecutions(db, ...ids))
  const { trial_id, execution_id, path, role, media_type, sha256, size } = artifacts
  const filesOf = byTrial(
    await db
      .select({ trial_id, execution_id, file: { path, role, media_type, sha256, size } })
      .from(artifacts)
      .where(inArray(trial_id, ids))
      .orderBy(asc(path)),
  )
  const countsOf = byTrial(await countRecords(db, ids))
  return (trial) =>
    Array.from({ length: trial.executions }, (_, execution_id) => {
      const { result = null, receipt = null } = finishedOf(trial.id)[execution_id] ?? {}
      return {
        execution_id,
        // A review moves the Trial on, and with it the execution that was waiting.
        status: result === null || result.status === 'awaiting_review' ? trial.status : result.status,
        selected: execution_id === selectedExecutionId(trial),
        result,
        receipt,
        artifacts: filesOf(trial.id).flatMap((row) => (row.execution_id === execution_id ? row.file : [])),
        record_count: countsOf(trial.id)[execution_id]?.count ?? 0,
      }
    })
}

/** For Trials of one Job, in as many queries as one takes. */
async function loadDetails(store: Store, some: StoredTrial[]): Promise<TrialDetail[]> {
  const { db } = store
  const job = await findJob(store, some[0]!.job_id)
  const ids = some.map(({ id }) => id)
  const names = some.map(({ task }) => task)
  const planned = await db
    .select({ name: tasks.name, plan: tasks.plan })
    .from(tasks)
    .where(and(eq(tasks.job_id, job.id), inArray(tasks.name, names)))
  const shownJob = {
    id: job.id,
    name: job.name,
    interrupted: isJobInterrupted(store, job),
    plan: job.plan,
    score_range: scoreRangeOf(job.totals ?? (await recentTotals(store, job)).totals),
  }
  const executionsOf = await loadExecutions(db, ids)
  const reviewsOf = byTrial(await loadReviews(db, ...ids))
  const auditsOf = await loadTrialAudits(db, job.id, ids)
  return some.map((trial) => {
    const agent = job.plan.agents.find(({ name }) => name === trial.agent)
    const task = planned.find(({ name }) => name === trial.task)
    if (!agent || !task)
      throw new Error(`Trial ${trial.id} names an Agent or a Task that its Job did not plan.`)
    return {
      trial,
      job: shownJob,
      agent,
      task: task.plan,
      executions: executionsOf(trial),
      reviews: reviewsOf(trial.id),
      audits: auditsOf(trial.id),
    }
  })
}

/** All of a Trial but its episode records, which are read in pages. */
export async function getTrial(store: Store, idOrPrefix: string): Promise<TrialDetail> {
  const [detail] = await loadDetails(store, [await findTrial(store, idOrPrefix)])
  return detail!
}

export interface ViewedTrial extends TrialDetail {
  /** Null for someone who has given no name. */
  viewer: string | null
  /** Who gave the current reviews that `reviews` leaves out. */
  withheld_reviews: WithheldReview[]
  annotations: TrialAnnotations
  /** The Trial that it was carried over from is in this project. */
  has_origin: boolean
}

/** The ids of the Trials that these were carried over from. Their Job may have been deleted, or never have been sent to this server. */
async function findOrigins({ db, projectId }: Store, some: StoredTrial[]): Promise<Set<string>> {
  const ids = some.flatMap(({ carried_from }) => carried_from?.trial_id ?? [])
  if (ids.length === 0) return new Set()
  const rows = await db
    .select({ id: trials.id })
    .from(trials)
    .innerJoin(jobs, eq(jobs.id, trials.job_id))
    .where(and(inArray(trials.id, ids), eq(jobs.project_id, projectId)))
  return new Set(rows.map(({ id }) => id))
}

/** In the order given. They may be of several Jobs. */
export async function loadViewedTrials(
  store: Store,
  some: StoredTrial[],
  viewer: string | null,
): Promise<ViewedTrial[]> {
  const details = new Map<string, TrialDetail>()
  for (const own of groupBy(some, ({ job_id }) => job_id).values())
    for (const detail of await loadDetails(store, own)) details.set(detail.trial.id, detail)
  const origins = await findOrigins(store, some)
  const annotations = await loadAnnotations(store, [...details.keys()])
  return some.map(({ id, carried_from }) => {
    const detail = details.get(id)!
    const verifiers = [...detail.job.plan.verifiers, ...detail.audits.map(({ audit }) => audit)]
    const reviews = reviewsShownTo(viewer, detail.reviews, verifiers)
    return {
      ...detail,
      job: { ...detail.job, plan: withoutRefusals(detail.job.plan) },
      viewer,
      reviews,
      has_origin: !!carried_from && origins.has(carried_from.trial_id),
      annotations: annotations.get(id)!,
      withheld_reviews: currentReviews(detail.reviews)
        .filter((review) => !reviews.includes(review))
        .map(({ verifier_name, reviewer, created_at }) => ({ verifier_name, reviewer, created_at })),
    }
  })
}

export async function getTrialForViewer(
  store: Store,
  idOrPrefix: string,
  viewer: string | null,
): Promise<ViewedTrial> {
  const [viewed] = await loadViewedTrials(store, [await findTrial(store, idOrPrefix)], viewer)
  return viewed!
}
