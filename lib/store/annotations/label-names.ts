import { and, eq, ne, sql } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { annotations } from '@/db/schema'
import { spellAsKnown } from '@/lib/domain/annotations/text'
import type { Store } from '../store'
import { isLabelNamed } from './conditions'

/** Those of rejected labels are among them. The Job must be known to be the project's. */
export async function loadLabelNames({ db }: Pick<Store, 'db'>, jobId: string): Promise<string[]> {
  const rows = await db
    .selectDistinct({ name: annotations.text })
    .from(annotations)
    .where(
      and(eq(annotations.job_id, jobId), eq(annotations.kind, 'label'), ne(annotations.state, 'removed')),
    )
    .orderBy(annotations.text)
  return rows.map(({ name }) => name)
}

/**
 * What the Job calls a label that a scan gives, so that the count is not split. People may have renamed all that the
 * scan has given so far, or have the name in another letter case.
 */
export async function findNameInJob(
  db: Database,
  { job_id, scan_id }: { job_id: string; scan_id: string },
  name: string,
): Promise<string> {
  const { text, annotation } = annotations
  const isOwn = and(
    eq(annotations.job_id, job_id),
    eq(annotations.scan_id, scan_id),
    ne(annotations.state, 'removed'),
  )
  const [kept] = await db
    .select({ text })
    .from(annotations)
    .where(and(isOwn, isLabelNamed(name)))
    .limit(1)
  if (kept) return name
  // Only the document has the first name. It is searched as text, since PostgreSQL's JSON refuses a NUL.
  const wasNamed = sql`strpos(${annotation}, ${`"text":${JSON.stringify(name)}`}) > 0`
  const [renamed, another] = await db.selectDistinct({ text }).from(annotations).where(and(isOwn, wasNamed))
  return renamed && !another ? renamed.text : spellAsKnown(name, await loadLabelNames({ db }, job_id))
}
