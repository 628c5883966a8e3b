import { and, eq } from 'drizzle-orm'
import { jobs, trials } from '@/db/schema'
import type { TrialState } from '@/lib/domain/trial/trial'
import { findById } from '../find-by-id'
import type { Store } from '../store'

export interface StoredTrial extends TrialState {
  job_id: string
}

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
