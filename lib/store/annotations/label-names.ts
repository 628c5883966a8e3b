import { and, eq, ne } from 'drizzle-orm'
import { annotations } from '@/db/schema'
import type { Store } from '../store'

/** Those of rejected labels are among them. The Job must be known to be the project's. */
export async function loadLabelNames({ db }: Store, jobId: string): Promise<string[]> {
  const rows = await db
    .selectDistinct({ name: annotations.text })
    .from(annotations)
    .where(
      and(eq(annotations.job_id, jobId), eq(annotations.kind, 'label'), ne(annotations.state, 'removed')),
    )
    .orderBy(annotations.text)
  return rows.map(({ name }) => name)
}
