import { getTableName, is, sql } from 'drizzle-orm'
import { PgTable } from 'drizzle-orm/pg-core'
import * as schema from '@/db/schema'
import type { Store } from '@/lib/store/store'

const TABLES = Object.values<unknown>(schema)
  .filter((each) => is(each, PgTable))
  .filter((table) => table !== schema.jobCache)
/** Reading may set these: when a token was last used, and a Job's cached totals. */
const NOTED_BY_READS = sql`array['used_at', 'totals', 'listed_figures', 'totals_revision']`

/** Every row of every table but the cache, as text. */
export async function readStoredRows({ db }: Store): Promise<string[]> {
  const selections = TABLES.map(
    (table) =>
      sql`select ${getTableName(table)}::text || (to_jsonb(each_row) - ${NOTED_BY_READS})::text as line
        from ${table} each_row`,
  )
  const rows = await db
    .select({ line: sql<string>`line` })
    .from(sql`(${sql.join(selections, sql` union all `)}) all_rows`)
  return rows.map(({ line }) => line).sort()
}
