import { randomBytes } from 'node:crypto'
import { type Column, getTableColumns, type SQL, sql, type SQLChunk } from 'drizzle-orm'
import type { PgTable } from 'drizzle-orm/pg-core'
import type { Database } from '@/db/database'
import { events } from '@/db/schema'
import type { JobEvent } from '@/lib/domain/job/event'
import { batchesOf } from '@/lib/values/iterables'

/** Keeps a statement short, and a list of ids well under PostgreSQL's 65,535 parameters. */
const ROWS_PER_STATEMENT = 1_000
const MARK_BYTES = 9

export function inChunks<Row>(rows: readonly Row[]): Iterable<Row[]> {
  return batchesOf(rows, ROWS_PER_STATEMENT)
}

type Rows<Table extends PgTable> = readonly Table['$inferInsert'][]

function listOf(parts: SQLChunk[]): SQL {
  return sql.join(parts, sql`, `)
}

/** Its first character is not among the others, so a mark cannot start in the cell before it. */
function randomMark(): string {
  return `~${randomBytes(MARK_BYTES).toString('base64')}`
}

function toCell(column: Column, value: unknown): string | null {
  const cell: unknown = value === null || value === undefined ? null : column.mapToDriverValue(value)
  if (cell === null || (typeof cell === 'number' && !Number.isFinite(cell))) return null
  return Buffer.isBuffer(cell) ? `\\x${cell.toString('hex')}` : String(cell as string | number | boolean)
}

/**
 * Each column travels as one parameter, since a parameter for each cell costs more than storing it, and so does
 * escaping the cells. As between the parts of a mail, the separator is random, so no cell can hold it.
 * A column that the first row leaves out gets its default in all of them.
 */
async function insertRows<Table extends PgTable>(
  tx: Database,
  table: Table,
  rows: Rows<Table>,
  onConflict: SQL,
): Promise<void> {
  for (const chunk of inChunks<Record<string, unknown>>(rows)) {
    const [separator, nothing] = [randomMark(), randomMark()]
    const columns = Object.entries<Column>(getTableColumns(table)).filter(([key]) => key in chunk[0]!)
    const names = columns.map(([, { name }]) => sql.identifier(name))
    const typed = columns.map(
      ([, column]) => sql`${sql.identifier(column.name)}::${sql.raw(column.getSQLType())}`,
    )
    const cells = columns.map(([key, column]) => {
      // An empty first cell, which is skipped, since an empty text would split into no cells at all.
      const text = ['', ...chunk.map((row) => toCell(column, row[key]) ?? nothing)].join(separator)
      return sql`string_to_table(${text}, ${separator}, ${nothing})`
    })
    await tx.execute(
      sql`insert into ${table} (${listOf(names)})
        select ${listOf(typed)} from rows from (${listOf(cells)}) with ordinality as cells (${listOf(names)}, ordinality)
        where ordinality > 1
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
  const target = listOf(key.map(({ name }) => sql.identifier(name)))
  const changes = replace.map(({ name }) => sql`${sql.identifier(name)} = excluded.${sql.identifier(name)}`)
  return insertRows(tx, table, rows, sql`(${target}) do update set ${listOf(changes)} where ${where}`)
}

/** An import's status changes have no time, and a log of them would say nothing. */
export async function logEvents(tx: Database, jobId: string, log: readonly JobEvent[]): Promise<void> {
  const rows = log.filter((event) => event.timestamp !== null).map((event) => ({ job_id: jobId, ...event }))
  await insertNew(tx, events, rows)
}
