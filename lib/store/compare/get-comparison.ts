import { eq } from 'drizzle-orm'
import { tasks } from '@/db/schema'
import { compareJobs, type Comparison, type JobToCompare } from '@/lib/results/comparison'
import type { PinnedTask } from '@/lib/results/shared-tasks'
import { loadTrialStates } from '../jobs/get-job'
import type { Store } from '../store'
import { findComparedJobs } from './compared-jobs'

async function loadPinnedTasks({ db }: Store, jobId: string): Promise<PinnedTask[]> {
  const rows = await db
    .select({ name: tasks.name, plan: tasks.plan })
    .from(tasks)
    .where(eq(tasks.job_id, jobId))
  return rows.map(({ name, plan }) => ({ name, pin: plan.pin }))
}

export async function getComparison(store: Store, jobIds: readonly string[]): Promise<Comparison> {
  const jobs: JobToCompare[] = []
  for (const { id, name, plan } of await findComparedJobs(store, jobIds)) {
    jobs.push({
      id,
      name,
      agents: plan.agents,
      tasks: await loadPinnedTasks(store, id),
      trials: await loadTrialStates(store, id),
    })
  }
  return compareJobs(jobs)
}
