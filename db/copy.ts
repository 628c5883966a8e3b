import { type SQL, sql } from 'drizzle-orm'
import type { Database } from './database'

/** Read from the catalogue, so that a new table needs no change here. Names are already quoted. */
type Table = { name: string; columns: string; parents: string }

const ROWS_AT_ONCE = 500

async function rowsOf<Row>(db: Database, query: SQL): Promise<Row[]> {
  return (await db.execute(query)) as unknown as Row[]
}

/** Each table comes after those that it refers to. */
async function listTables(db: Database): Promise<Table[]> {
  const waiting = await rowsOf<Table>(
    db,
    sql`select oid::regclass::text as name,
      (select string_agg(quote_ident(attname), ', ') from pg_attribute
        where attrelid = t.oid and attnum > 0 and not attisdropped and attgenerated = '') as columns,
      (select coalesce(string_agg(confrelid::regclass::text, ','), '') from pg_constraint
        where conrelid = t.oid and contype = 'f' and confrelid <> t.oid) as parents
      from pg_class t where relkind = 'r' and relnamespace = current_schema()::regnamespace order by 1`,
  )
  const ordered: Table[] = []
  while (waiting.length > 0) {
    const next = waiting.findIndex(
      ({ parents }) => !waiting.some(({ name }) => parents.split(',').includes(name)),
    )
    ordered.push(...waiting.splice(next, 1))
  }
  return ordered
}

/** Locks every table first, so that within a transaction the answer stays true. */
export async function lockAndFindFilledTables(tx: Database): Promise<string[]> {
  const filled: string[] = []
  for (const { name } of await listTables(tx)) {
    await tx.execute(sql.raw(`lock table ${name} in exclusive mode`))
    if ((await rowsOf(tx, sql.raw(`select 1 from ${name} limit 1`))).length > 0) filled.push(name)
  }
  return filled
}

/** Rows travel as PostgreSQL's own JSON, and no value is parsed on the way. */
async function copyTable(source: Database, target: Database, table: Table): Promise<number> {
  const [name, columns] = [sql.raw(table.name), sql.raw(table.columns)]
  await source.execute(
    sql`declare copied no scroll cursor for select row_to_json(t.*)::text as row from ${name} t`,
  )
  let count = 0
  for (;;) {
    const rows = await rowsOf<{ row: string }>(source, sql.raw(`fetch ${ROWS_AT_ONCE} from copied`))
    if (rows.length === 0) break
    const json = `[${rows.map(({ row }) => row).join()}]`
    await target.execute(sql`insert into ${name} (${columns}) overriding system value
      select ${columns} from json_populate_recordset(null::${name}, ${json}::text::json)`)
    count += rows.length
  }
  await source.execute(sql`close copied`)
  await target.execute(sql`analyze ${name}`)
  return count
}

async function copySequences(source: Database, target: Database): Promise<void> {
  const sequences = await rowsOf<{ name: string; value: string }>(
    source,
    sql`select quote_ident(sequencename) as name, last_value::text as value from pg_sequences
      where schemaname = current_schema() and last_value is not null`,
  )
  for (const { name, value } of sequences)
    await target.execute(sql`select setval(${name}::text::regclass, ${value}::text::bigint)`)
}

/** Copies one moment of `source` into the same, empty tables of `target`. Gives the number of rows. */
export function copyDatabase(source: Database, target: Database): Promise<number> {
  return source.transaction(
    async (snapshot) => {
      let rows = 0
      for (const table of await listTables(snapshot)) rows += await copyTable(snapshot, target, table)
      await copySequences(snapshot, target)
      return rows
    },
    { isolationLevel: 'repeatable read', accessMode: 'read only' },
  )
}
