import { and, eq } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { jobs } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'

export type LockedJob = Pick<
  typeof jobs.$inferSelect,
  'id' | 'project_id' | 'plan' | 'run' | 'heartbeat_at' | 'ending'
>

/** Every writer takes this lock first, so the steps of one Job never interleave. */
export async function lockJob(tx: Database, projectId: string, jobId: string): Promise<LockedJob> {
  const [job] = await tx
    .select({
      id: jobs.id,
      project_id: jobs.project_id,
      plan: jobs.plan,
      run: jobs.run,
      heartbeat_at: jobs.heartbeat_at,
      ending: jobs.ending,
    })
    .from(jobs)
    .where(and(eq(jobs.id, jobId), eq(jobs.project_id, projectId)))
    .for('no key update')
  if (!job) throw new TrialbookError('not_found', `Job ${jobId} has not been planned.`)
  return job
}
