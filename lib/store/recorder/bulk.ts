import { type Column, getTableColumns, type SQL, sql } from 'drizzle-orm'
import type { PgTable } from 'drizzle-orm/pg-core'
import type { Database } from '@/db/database'
import { events } from '@/db/schema'
import type { JobEvent } from '@/lib/domain/job/event'
import { batchesOf } from '@/lib/values/iterables'

/** Keeps a statement short, and a list of ids well under PostgreSQL's 65,535 parameters. */
const ROWS_PER_STATEMENT = 1_000

export function inChunks<Row>(rows: readonly Row[]): Iterable<Row[]> {
  return batchesOf(rows, ROWS_PER_STATEMENT)
}

type Rows<Table extends PgTable> = readonly Table['$inferInsert'][]

function toCell(column: Column, value: unknown): unknown {
  const cell = value === null || value === undefined ? null : column.mapToDriverValue(value)
  if (Buffer.isBuffer(cell)) return `\\x${cell.toString('hex')}`
  // JSON can spell a lone surrogate, which PostgreSQL then refuses.
  return typeof cell === 'string' ? cell.toWellFormed() : cell
}

/**
 * Rows travel as one JSON parameter, since building and parsing a parameter for each cell costs more than storing it.
 * A column that the first row leaves out gets its default in all of them.
 */
async function insertRows<Table extends PgTable>(
  tx: Database,
  table: Table,
  rows: Rows<Table>,
  onConflict: SQL,
): Promise<void> {
  for (const chunk of inChunks<Record<string, unknown>>(rows)) {
    const columns = Object.entries<Column>(getTableColumns(table)).filter(([key]) => key in chunk[0]!)
    const names = sql.join(
      columns.map(([, { name }]) => sql.identifier(name)),
      sql`, `,
    )
    const cells = chunk.map((row) => {
      const named: Record<string, unknown> = {}
      for (const [key, column] of columns) named[column.name] = toCell(column, row[key])
      return named
    })
    await tx.execute(
      sql`insert into ${table} (${names})
        select ${names} from json_populate_recordset(null::${table}, ${JSON.stringify(cells)}::json)
        on conflict ${onConflict}`,
    )
  }
}

/** Rows that are already there stay as they are. */
export function insertNew<Table extends PgTable>(
  tx: Database,
  table: Table,
  rows: Rows<Table>,
): Promise<void> {
  return insertRows(tx, table, rows, sql`do nothing`)
}

interface Upsert {
  key: Column[]
  /** Every column by default. */
  replace?: Column[]
  /** The stored row stays unless this holds. The new one is `excluded`. */
  where?: SQL
}

export function upsert<Table extends PgTable>(
  tx: Database,
  table: Table,
  rows: Rows<Table>,
  { key, replace = Object.values(getTableColumns(table)), where = sql`true` }: Upsert,
): Promise<void> {
  const target = sql.join(
    key.map(({ name }) => sql.identifier(name)),
    sql`, `,
  )
  const changes = replace.map(({ name }) => sql`${sql.identifier(name)} = excluded.${sql.identifier(name)}`)
  return insertRows(
    tx,
    table,
    rows,
    sql`(${target}) do update set ${sql.join(changes, sql`, `)} where ${where}`,
  )
}

/** An import's status changes have no time, and a log of them would say nothing. */
export async function logEvents(tx: Database, jobId: string, log: readonly JobEvent[]): Promise<void> {
  const rows = log.filter((event) => event.timestamp !== null).map((event) => ({ job_id: jobId, ...event }))
  await insertNew(tx, events, rows)
}
