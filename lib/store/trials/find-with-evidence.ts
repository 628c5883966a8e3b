import { and, eq, inArray, sql } from 'drizzle-orm'
import { artifacts, trials } from '@/db/schema'
import type { Store } from '../store'

/** The ids of a Job's failed and cancelled Trials whose latest execution stored its evidence. */
export async function findBrokenWithEvidence({ db }: Store, jobId: string): Promise<Set<string>> {
  const isLatest = eq(artifacts.execution_id, sql`${trials.executions} - 1`)
  const rows = await db
    .select({ id: trials.id })
    .from(trials)
    .innerJoin(artifacts, and(eq(artifacts.trial_id, trials.id), isLatest, eq(artifacts.role, 'evidence')))
    .where(and(eq(trials.job_id, jobId), inArray(trials.status, ['failed', 'cancelled'])))
  return new Set(rows.map(({ id }) => id))
}
