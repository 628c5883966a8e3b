import { and, eq } from 'drizzle-orm'
import { jobs, trials } from '@/db/schema'
import { findById } from '../find-by-id'
import type { Store } from '../store'

/** A `TrialState` with its Job's id and the columns that lists read. */
export type StoredTrial = typeof trials.$inferSelect

export async function findTrial({ db, projectId }: Store, idOrPrefix: string): Promise<StoredTrial> {
  const { trial } = await findById(idOrPrefix, {
    noun: 'Trial',
    column: trials.id,
    firstTwo: (condition) =>
      db
        .select({ trial: trials })
        .from(trials)
        .innerJoin(jobs, eq(jobs.id, trials.job_id))
        .where(and(condition, eq(jobs.project_id, projectId)))
        .limit(2),
  })
  return trial
}
