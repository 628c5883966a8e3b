import { and, asc, desc, eq, exists, inArray, lte, ne, type SQL } from 'drizzle-orm'
import { executionKeys, jobs, logChunks, publishedJobs, records, trials } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { type ExecutionKey, recordAll } from '@/lib/domain/recorder'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import {
  countFinishedExecutions,
  isExecuting,
  TRIAL_STATUSES,
  type TrialStatus,
} from '@/lib/domain/trial/status'
import { executionIdOf, parseExecutionId } from '@/lib/hosted/publishing'
import { parseJson } from '@/lib/values/json'
import type { JobRow } from '../jobs/job-row'
import type { Store } from '../store'
import { loadFinishedExecutions } from '../trials/trial-evidence'
import { findTrial, type StoredTrial } from '../trials/trial-row'
import { findPublishedJob, heartbeatNow } from './published-job'
import { inExecution } from '../episodes/in-execution'
import { createStoreRecorder } from '../recorder/store-recorder'

export interface HostedExecution {
  key: ExecutionKey
  trial: StoredTrial
  job: JobRow
}

export interface ExecutionState {
  id: string
  status: TrialStatus
}

/** The Trial is found first, so another project's execution is like one that does not exist. */
export async function findExecution(store: Store, id: string): Promise<HostedExecution> {
  const key = parseExecutionId(id)
  if (key) {
    const trial = await findTrial(store, key.trial_id)
    const job = await findPublishedJob(store, trial.job_id)
    const isThis = and(eq(executionKeys.trial_id, trial.id), eq(executionKeys.execution_id, key.execution_id))
    if (await store.db.$count(executionKeys, isThis)) return { key, trial, job }
  }
  throw new TrialbookError('not_found', `No execution has the id "${id}".`)
}

export function isFinished({ key, trial }: Omit<HostedExecution, 'job'>): boolean {
  return key.execution_id < countFinishedExecutions(trial)
}

export async function stateOfExecution(store: Store, key: ExecutionKey): Promise<ExecutionState> {
  const trial = await findTrial(store, key.trial_id)
  const status = isFinished({ key, trial })
    ? (await loadFinishedExecutions(store.db, trial.id))[key.execution_id]?.result.status
    : undefined
  // A review moves the Trial on, and with it the execution that was waiting.
  return { id: executionIdOf(key), status: !status || status === 'awaiting_review' ? trial.status : status }
}

/** An execution that has a key blocks every other of its Trial, so one that will never start must lose it. */
export async function releaseUnstartedKeys({ db }: Store, jobId: string, trialIds?: string[]): Promise<void> {
  const isUnstarted = and(
    eq(trials.id, executionKeys.trial_id),
    lte(trials.executions, executionKeys.execution_id),
    ne(trials.status, 'queued'),
  )
  const among = and(eq(trials.job_id, jobId), trialIds && inArray(trials.id, trialIds))
  await db.delete(executionKeys).where(exists(db.select().from(trials).where(and(isUnstarted, among))))
}

export function checkStarted({ key, trial }: HostedExecution): void {
  if (key.execution_id < trial.executions) return
  throw new TrialbookError(
    'conflict',
    `${executionIdOf(key)} has not started. Move it to provisioning first.`,
  )
}

export async function loadLastRecord({ db }: Store, key: ExecutionKey): Promise<EpisodeRecord | null> {
  const [row] = await db
    .select({ body: records.body })
    .from(records)
    .where(inExecution(key))
    .orderBy(desc(records.sequence))
    .limit(1)
  return row ? (parseJson(row.body) as EpisodeRecord) : null
}

export function loadKeys({ db }: Store, trialId: string): Promise<(ExecutionKey & { key: string })[]> {
  return db.select().from(executionKeys).where(eq(executionKeys.trial_id, trialId))
}

export async function addKey({ db }: Store, execution: ExecutionKey, key: string): Promise<void> {
  await db.insert(executionKeys).values({ ...execution, key })
}

export function listExecutingTrials({ db }: Store, jobId: string): Promise<StoredTrial[]> {
  const executing = inArray(trials.status, TRIAL_STATUSES.filter(isExecuting))
  return db
    .select()
    .from(trials)
    .where(and(eq(trials.job_id, jobId), executing))
}

/** Keeps alive the Jobs of these executions. An id that names none of the project's is passed over. */
export async function recordWorkerHeartbeat(store: Store, executionIds: readonly string[]): Promise<void> {
  const trialIds = executionIds.flatMap((id) => parseExecutionId(id)?.trial_id ?? [])
  const rows = await store.db
    .selectDistinct({ id: jobs.id, run: jobs.run })
    .from(trials)
    .innerJoin(jobs, eq(jobs.id, trials.job_id))
    .innerJoin(publishedJobs, eq(publishedJobs.job_id, jobs.id))
    .where(and(eq(jobs.project_id, store.projectId), inArray(trials.id, trialIds)))
  for (const { id, run } of rows) await recordAll(createStoreRecorder(store, id), [heartbeatNow(run)])
}

type LogChunk = typeof logChunks.$inferSelect

function chunksOf(key: ExecutionKey): SQL | undefined {
  return and(eq(logChunks.trial_id, key.trial_id), eq(logChunks.execution_id, key.execution_id))
}

/** Pieces of a log are kept until the execution ends, when they become one artifact. */
export async function addLogChunks({ db }: Store, chunks: LogChunk[]): Promise<void> {
  if (chunks.length > 0) await db.insert(logChunks).values(chunks).onConflictDoNothing()
}

export function loadLogChunks({ db }: Store, key: ExecutionKey): Promise<LogChunk[]> {
  return db.select().from(logChunks).where(chunksOf(key)).orderBy(asc(logChunks.first_line))
}

export async function dropLogChunks({ db }: Store, key: ExecutionKey): Promise<void> {
  await db.delete(logChunks).where(chunksOf(key))
}
