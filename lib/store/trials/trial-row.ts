import { and, eq } from 'drizzle-orm'
import { jobs, trials } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { describeMixUp, idStartsWith } from '../find-by-id'
import type { Store } from '../store'

/** A `TrialState` with its Job's id and the columns that lists read. */
export type StoredTrial = typeof trials.$inferSelect

/** Takes an id or any unique start of one. */
export async function findTrial({ db, projectId }: Store, typed: string): Promise<StoredTrial> {
  const [found, another] = await db
    .select({ trial: trials })
    .from(trials)
    .innerJoin(jobs, eq(jobs.id, trials.job_id))
    .where(and(idStartsWith(trials.id, 'Trial', typed), eq(jobs.project_id, projectId)))
    .limit(2)
  const hasId = `has an id that starts with "${typed}".`
  if (!found)
    throw new TrialbookError('not_found', `No Trial ${hasId}${describeMixUp('Trial', typed)}`, {
      missing: 'Trial',
    })
  if (another) throw new TrialbookError('usage', `More than one Trial ${hasId} Give more of it.`)
  return found.trial
}
