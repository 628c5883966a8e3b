import { randomUUID } from 'node:crypto'
import { and, eq, sql } from 'drizzle-orm'
import { declines, workers } from '@/db/schema'
import type { Store } from '../store'
import { currentProcess } from '@/lib/system/processes'

/** A worker's row in `workers`, and the Jobs that it has declined. */
export class WorkerRegistration {
  readonly id = randomUUID()

  constructor(
    private readonly db: Store['db'],
    private readonly concurrency: number,
  ) {}

  async heartbeat(draining: boolean): Promise<void> {
    const { id, concurrency } = this
    const status = { draining, heartbeat_at: sql`now()` }
    await this.db
      .insert(workers)
      .values({ id, ...currentProcess(), concurrency, started_at: sql`now()`, ...status })
      .onConflictDoUpdate({ target: workers.id, set: status })
  }

  /** A null `reason` says that the worker can play the Job after all. */
  async decline(jobId: string, reason: string | null): Promise<void> {
    const { db, id } = this
    if (reason === null) {
      await db.delete(declines).where(and(eq(declines.job_id, jobId), eq(declines.worker_id, id)))
      return
    }
    await db
      .insert(declines)
      .values({ job_id: jobId, worker_id: id, reason })
      .onConflictDoUpdate({ target: [declines.job_id, declines.worker_id], set: { reason } })
  }

  /** Also removes the rows of workers that have been silent for a day. */
  async leave(): Promise<void> {
    await this.db
      .delete(workers)
      .where(sql`${workers.id} = ${this.id} or ${workers.heartbeat_at} < now() - interval '1 day'`)
  }
}
