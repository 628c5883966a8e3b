import { and, eq, inArray } from 'drizzle-orm'
import { jobs } from '@/db/schema'
import type { Store } from '../store'

/** Which of these Jobs have left the list. An id that the project does not hold counts as deleted. */
export async function findUnlistedJobs(
  { db, projectId }: Store,
  ids: string[],
): Promise<{ archived: string[]; deleted: string[] }> {
  const rows = await db
    .select({ id: jobs.id, archived: jobs.archived })
    .from(jobs)
    .where(and(eq(jobs.project_id, projectId), inArray(jobs.id, ids)))
  const isArchived = new Map(rows.map(({ id, archived }) => [id, archived]))
  return {
    archived: ids.filter((id) => isArchived.get(id)),
    deleted: ids.filter((id) => !isArchived.has(id)),
  }
}
