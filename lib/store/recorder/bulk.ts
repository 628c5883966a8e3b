import { getTableColumns, type SQL, sql } from 'drizzle-orm'
import type { PgTable } from 'drizzle-orm/pg-core'
import type { Database } from '@/db/database'
import { events } from '@/db/schema'
import type { JobEvent } from '@/lib/domain/event'

/** Keeps the widest table under PostgreSQL's 65,535 parameters a statement. */
const ROWS_PER_STATEMENT = 1_000

export function* inChunks<Row>(rows: readonly Row[]): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    yield rows.slice(start, start + ROWS_PER_STATEMENT)
  }
}

/** Rows that are already there stay as they are. */
export async function insertNew<Table extends PgTable>(
  tx: Database,
  table: Table,
  rows: readonly Table['$inferInsert'][],
): Promise<void> {
  for (const chunk of inChunks(rows)) await tx.insert(table).values(chunk).onConflictDoNothing()
}

/** For an upsert that replaces the whole row. */
export function excludedColumns(table: PgTable): Record<string, SQL> {
  const columns = Object.entries(getTableColumns(table))
  return Object.fromEntries(columns.map(([key, { name }]) => [key, sql`excluded.${sql.identifier(name)}`]))
}

/** An import's status changes have no time, and a log of them would say nothing. */
export async function logEvents(tx: Database, jobId: string, log: readonly JobEvent[]): Promise<void> {
  const rows = log.filter((event) => event.timestamp !== null).map((event) => ({ ...event, job_id: jobId }))
  await insertNew(tx, events, rows)
}
