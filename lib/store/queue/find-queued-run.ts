import { and, eq } from 'drizzle-orm'
import { jobs, queuedRuns } from '@/db/schema'
import type { QueuedRun } from '@/lib/domain/job/queued-run'
import type { Store } from '../store'

/** How a Job was last queued. Null for one that never was. */
export async function findQueuedRun({ db, projectId }: Store, jobId: string): Promise<QueuedRun | null> {
  const [row] = await db
    .select({ request: queuedRuns.request })
    .from(queuedRuns)
    .innerJoin(jobs, eq(jobs.id, queuedRuns.job_id))
    .where(and(eq(jobs.id, jobId), eq(jobs.project_id, projectId)))
  return row?.request ?? null
}
