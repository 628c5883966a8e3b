import { and, asc, desc, eq, inArray, ne } from 'drizzle-orm'
import { jobs, records, tasks } from '@/db/schema'
import type { ComparableJobs } from '@/lib/diagnostics/comparable'
import type { RecordErrors } from '@/lib/diagnostics/episode'
import { type Sample, SAMPLE_SIZE } from '@/lib/diagnostics/finding'
import type { ExecutionKey } from '@/lib/domain/recorder'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { findReinstructedJobs } from '../compare/instructions'
import type { Store } from '../store'
import { inExecution } from '../episodes/in-execution'
import type { TrialDetail } from '../trials/get-trial'
import { findExecution } from './find-execution'

interface DiagnosticFacts {
  errors: RecordErrors
  comparable: ComparableJobs
}

async function findErrors(
  { db }: Store,
  key: ExecutionKey,
  kind: EpisodeRecord['kind'],
): Promise<Sample<number>> {
  const condition = inExecution(key, eq(records.kind, kind), eq(records.has_error, true))
  const total = await db.$count(records, condition)
  if (total === 0) return { first: [], total }
  const rows = await db
    .select({ sequence: records.sequence })
    .from(records)
    .where(condition)
    .orderBy(asc(records.sequence))
    .limit(SAMPLE_SIZE)
  return { first: rows.map(({ sequence }) => sequence), total }
}

async function findComparableJobs(store: Store, { job, task }: TrialDetail): Promise<ComparableJobs> {
  const { db, projectId } = store
  const holders = db
    .select({ id: tasks.job_id })
    .from(tasks)
    .where(eq(tasks.content_hash, task.pin.content_hash))
  const condition = and(eq(jobs.project_id, projectId), ne(jobs.id, job.id), inArray(jobs.id, holders))
  const first = await db
    .select({ id: jobs.id, name: jobs.name })
    .from(jobs)
    .where(condition)
    .orderBy(desc(jobs.created_at), desc(jobs.id))
    .limit(SAMPLE_SIZE)
  const reinstructed = (await findReinstructedJobs(store, job, [task])).slice(0, SAMPLE_SIZE)
  return { first, total: await db.$count(jobs, condition), reinstructed }
}

/** What the checks need that the database can answer without reading a record or an artifact. */
export async function getDiagnosticFacts(store: Store, given: ExecutionKey): Promise<DiagnosticFacts> {
  const { detail } = await findExecution(store, given)
  const key = { ...given, trial_id: detail.trial.id }
  return {
    errors: {
      actions: await findErrors(store, key, 'environment.step'),
      calls: await findErrors(store, key, 'model.call'),
    },
    comparable: await findComparableJobs(store, detail),
  }
}
