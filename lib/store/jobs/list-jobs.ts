import { desc, eq } from 'drizzle-orm'
import { jobs } from '@/db/schema'
import type { Page, PageRequest } from '../page'
import type { Store } from '../store'
import { type JobSummary, summarizeJob } from './get-job'

/** Newest first. */
export async function listJobs(store: Store, { offset, limit }: PageRequest): Promise<Page<JobSummary>> {
  const inProject = eq(jobs.project_id, store.projectId)
  const rows = await store.db
    .select()
    .from(jobs)
    .where(inProject)
    .orderBy(desc(jobs.created_at), desc(jobs.id))
    .offset(offset)
    .limit(limit)
  const items: JobSummary[] = []
  for (const row of rows) items.push(await summarizeJob(store, row))
  return { items, total: await store.db.$count(jobs, inProject) }
}
