import { asc, eq } from 'drizzle-orm'
import { tasks } from '@/db/schema'
import type { TaskPlan } from '@/lib/domain/job/plan'
import type { Store } from '../store'

/** In the order planned. */
export async function loadTaskPlans({ db }: Store, jobId: string): Promise<TaskPlan[]> {
  const rows = await db
    .select({ plan: tasks.plan })
    .from(tasks)
    .where(eq(tasks.job_id, jobId))
    .orderBy(asc(tasks.position))
  return rows.map(({ plan }) => plan)
}
