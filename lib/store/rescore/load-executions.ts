import { asc, inArray } from 'drizzle-orm'
import { artifacts, executions, records, reviews, verifierResults } from '@/db/schema'
import type { StoredExecution } from '@/lib/domain/job/stored-job'
import type { ExecutionKey } from '@/lib/domain/recorder'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { parseJson } from '@/lib/values/json'
import { artifactStep } from '../export/execution-steps'
import type { Store } from '../store'

type LoadExecution = (key: ExecutionKey) => Promise<StoredExecution | null>

/** Reads the rows of all these Trials, and gives what makes an execution of them. */
async function readTrials(store: Store, ids: string[]): Promise<LoadExecution> {
  const { db } = store
  const { trial_id, execution_id, body, sequence } = records
  const recordRows = await db
    .select({ trial_id, execution_id, body })
    .from(records)
    .where(inArray(trial_id, ids))
    .orderBy(asc(sequence))
  const artifactRows = await db
    .select()
    .from(artifacts)
    .where(inArray(artifacts.trial_id, ids))
    .orderBy(asc(artifacts.path))
  const reviewRows = await db
    .select()
    .from(reviews)
    .where(inArray(reviews.trial_id, ids))
    .orderBy(asc(reviews.position))
  const resultRows = await db
    .select()
    .from(verifierResults)
    .where(inArray(verifierResults.trial_id, ids))
    .orderBy(asc(verifierResults.position))
  // Read last, so that a Job which is deleted meanwhile gives no execution, and not a part of one.
  const finished = await db.select().from(executions).where(inArray(executions.trial_id, ids))
  return async (key) => {
    const isOwn = (row: ExecutionKey): boolean =>
      row.trial_id === key.trial_id && row.execution_id === key.execution_id
    const execution = finished.find(isOwn)
    if (!execution) return null
    return {
      result: { ...execution.result, verifier_results: resultRows.filter(isOwn).map(({ result }) => result) },
      receipt: execution.receipt,
      records: recordRows.filter(isOwn).map((row) => parseJson(row.body) as EpisodeRecord),
      artifacts: await Promise.all(artifactRows.filter(isOwn).map((row) => artifactStep(store, row))),
      reviews: reviewRows.filter((row) => row.trial_id === key.trial_id).map(({ review }) => review),
    }
  }
}

/** Executions that are asked for while a read is under way share the next, since a query costs more than its rows. */
export function createExecutionLoader(store: Store): LoadExecution {
  let last: Promise<unknown> = Promise.resolve()
  let next: { ids: string[]; read: Promise<LoadExecution> } | null = null
  return async (key) => {
    if (!next) {
      const ids: string[] = []
      const read = last.then(() => {
        next = null
        return readTrials(store, ids)
      })
      last = Promise.allSettled([read])
      next = { ids, read }
    }
    next.ids.push(key.trial_id)
    return (await next.read)(key)
  }
}
