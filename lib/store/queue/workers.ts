import { and, asc, count, eq, isNotNull, type SQL, sql } from 'drizzle-orm'
import { declines, jobs, slots, workers } from '@/db/schema'
import { type HoldUp, WORKER_SILENCE_SECONDS } from '@/lib/domain/job/queued-run'
import type { Store } from '../store'

/** On the database's clock, since the machines' own may differ. */
export const IS_WORKER_ALIVE: SQL = sql`${workers.heartbeat_at} > now() - make_interval(secs => ${WORKER_SILENCE_SECONDS})`

interface NamedJob {
  id: string
  name: string
}

export interface LiveWorker extends Omit<typeof workers.$inferSelect, 'heartbeat_at'> {
  /** Executions under way, in any project. The Jobs below are only this project's. */
  busy: number
  playing: (NamedJob & { trials: number })[]
  declined: (NamedJob & { reason: string })[]
}

export async function listWorkers({ db, projectId }: Store): Promise<LiveWorker[]> {
  const alive = await db
    .select()
    .from(workers)
    .where(IS_WORKER_ALIVE)
    .orderBy(asc(workers.started_at), asc(workers.id))
  const held = await db
    .select({
      worker: slots.worker_id,
      project: jobs.project_id,
      id: jobs.id,
      name: jobs.name,
      trials: count(),
    })
    .from(slots)
    .innerJoin(jobs, eq(jobs.id, slots.job_id))
    .where(isNotNull(slots.worker_id))
    .groupBy(slots.worker_id, jobs.id)
    .orderBy(asc(jobs.created_at))
  const refused = await db
    .select({ worker: declines.worker_id, id: jobs.id, name: jobs.name, reason: declines.reason })
    .from(declines)
    .innerJoin(jobs, eq(jobs.id, declines.job_id))
    .where(and(eq(jobs.project_id, projectId), eq(jobs.queued, true)))
    .orderBy(asc(jobs.created_at))
  return alive.map(({ heartbeat_at, ...each }) => {
    const own = held.filter(({ worker }) => worker === each.id)
    return {
      ...each,
      busy: own.reduce((sum, { trials }) => sum + trials, 0),
      playing: own
        .filter(({ project }) => project === projectId)
        .map(({ id, name, trials }) => ({ id, name, trials })),
      declined: refused.filter(({ worker }) => worker === each.id).map(({ worker, ...job }) => job),
    }
  })
}

/** Null unless the Job is on the queue, and no worker is playing it or will. */
export async function findHoldUp(store: Store, job: { id: string; queued: boolean }): Promise<HoldUp | null> {
  if (!job.queued) return null
  const alive = await listWorkers(store)
  if (alive.some(({ playing }) => playing.some(({ id }) => id === job.id))) return null
  const reasons: string[] = []
  for (const { host, declined } of alive.filter(({ draining }) => !draining)) {
    const refusal = declined.find(({ id }) => id === job.id)
    if (!refusal) return null
    reasons.push(`${host}: ${refusal.reason}`)
  }
  return reasons.length > 0 ? { cause: 'declined', reasons: [...new Set(reasons)] } : { cause: 'no_worker' }
}
