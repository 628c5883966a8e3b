import { and, eq, exists, lte, ne, type SQL } from 'drizzle-orm'
import { executionKeys, trials } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { executionIdOf, parseExecutionId } from '@/lib/domain/hosted/execution-id'
import type { ExecutionKey } from '@/lib/domain/recorder'
import { countFinishedExecutions, type TrialStatus } from '@/lib/domain/trial/status'
import type { JobRow } from '../jobs/job-row'
import type { Store } from '../store'
import { loadFinishedExecutions } from '../trials/trial-evidence'
import { findTrial, type StoredTrial } from '../trials/trial-row'
import { findPublishedJob } from './published-job'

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

/** The key of an execution that will not start would keep its Trial from every other. One that is queued still may. */
export async function releaseUnstartedKeys({ db }: Store, among: SQL): Promise<void> {
  const isUnstarted = and(
    eq(trials.id, executionKeys.trial_id),
    lte(trials.executions, executionKeys.execution_id),
    ne(trials.status, 'queued'),
  )
  await db.delete(executionKeys).where(exists(db.select().from(trials).where(and(isUnstarted, among))))
}

export function checkStarted({ key, trial }: HostedExecution): void {
  if (key.execution_id < trial.executions) return
  throw new TrialbookError(
    'conflict',
    `${executionIdOf(key)} has not started. Move it to provisioning first.`,
  )
}
