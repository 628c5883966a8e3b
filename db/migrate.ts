import { type MigrationMeta, readMigrationFiles } from 'drizzle-orm/migrator'
import type { Sql, TransactionSql } from 'postgres'
import { TrialbookError } from '@/lib/domain/errors'
import { packagePath } from '@/lib/system/package-root'
import { ATTACH_VIEWS, DETACH_VIEWS } from './views'

/** Any number serves, so long as every release uses the same. */
const MIGRATION_LOCK = 7_412_001

async function readApplied(sql: Sql | TransactionSql): Promise<number[]> {
  const [table] = await sql`select to_regclass('drizzle.__drizzle_migrations') as name`
  if (!table?.name) return []
  const rows = await sql`select created_at from drizzle.__drizzle_migrations`
  return rows.map((row) => Number(row.created_at))
}

async function findPending(sql: Sql | TransactionSql): Promise<MigrationMeta[]> {
  const known = readMigrationFiles({ migrationsFolder: packagePath('db', 'migrations') })
  const applied = await readApplied(sql)
  if (applied.some((time) => !known.some((migration) => migration.folderMillis === time))) {
    throw new TrialbookError(
      'unavailable',
      'This database was written by a newer Trialbook, or by another program. It has been left as it is: ' +
        'upgrade Trialbook, or set TRIALBOOK_HOME or DATABASE_URL to use another.',
    )
  }
  return known.filter((migration) => !applied.includes(migration.folderMillis))
}

/** Keeps drizzle's own journal table. Its migrator takes no lock, so it fails when two processes start at once. */
export async function migrate(client: Sql): Promise<void> {
  if ((await findPending(client)).length === 0) return
  await client.begin(async (sql) => {
    await sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`
    await sql`create schema if not exists drizzle`
    await sql`create table if not exists drizzle.__drizzle_migrations
      (id serial primary key, hash text not null, created_at bigint)`
    for (const statement of DETACH_VIEWS) await sql.unsafe(statement)
    for (const migration of await findPending(sql)) {
      for (const statement of migration.sql) await sql.unsafe(statement)
      await sql`insert into drizzle.__drizzle_migrations (hash, created_at)
        values (${migration.hash}, ${migration.folderMillis})`
    }
    for (const statement of ATTACH_VIEWS) await sql.unsafe(statement)
  })
}
