import { randomUUID } from 'node:crypto'
import { and, eq, sql } from 'drizzle-orm'
import { declines, workers } from '@/db/schema'
import type { Store } from '@/lib/store/store'
import { currentProcess } from '@/lib/system/processes'

/** What a worker tells others of itself. */
export class Presence {
  readonly id = randomUUID()

  constructor(
    private readonly db: Store['db'],
    private readonly concurrency: number,
  ) {}

  async beat(draining: boolean): Promise<void> {
    const { id, concurrency } = this
    const signs = { draining, heartbeat_at: sql`now()` }
    await this.db
      .insert(workers)
      .values({ id, ...currentProcess(), concurrency, started_at: sql`now()`, ...signs })
      .onConflictDoUpdate({ target: workers.id, set: signs })
  }

  /** Null takes a refusal back. */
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

  /** Also clears away the workers that died long ago without a word. */
  async leave(): Promise<void> {
    await this.db
      .delete(workers)
      .where(sql`${workers.id} = ${this.id} or ${workers.heartbeat_at} < now() - interval '1 day'`)
  }
}
