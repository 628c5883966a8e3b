import { and, eq, isNull, sql } from 'drizzle-orm'
import { tasks } from '@/db/schema'
import { batchesOf } from '@/lib/values/iterables'
import { textOfTask } from '@/lib/viewing/search'
import { foldForSearch } from '@/lib/viewing/search-query'
import { isAmongNames } from '../search'
import type { Store } from '../store'

const ROWS_AT_ONCE = 500

/** Works out the search text of a Job's Tasks that an earlier release stored. SQL cannot fold text as a search does. */
export async function updateTaskTexts({ db }: Store, jobId: string): Promise<void> {
  const isLacking = and(eq(tasks.job_id, jobId), isNull(tasks.search_text))
  const lacking = await db.select({ name: tasks.name }).from(tasks).where(isLacking)
  for (const batch of batchesOf(lacking, ROWS_AT_ONCE)) {
    const names = batch.map(({ name }) => name)
    const rows = await db
      .select({ name: tasks.name, plan: tasks.plan })
      .from(tasks)
      .where(and(eq(tasks.job_id, jobId), isAmongNames(tasks.name, names)))
    // The Job may have been deleted meanwhile.
    if (rows.length === 0) return
    const values = rows.map(
      ({ name, plan }) => sql`(${name}, ${sql.param(foldForSearch(textOfTask(plan)), tasks.search_text)})`,
    )
    await db.execute(sql`update ${tasks} set search_text = made.text
      from (values ${sql.join(values, sql`, `)}) as made (task, text) where ${isLacking} and ${tasks.name} = made.task`)
  }
}
