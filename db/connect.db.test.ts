import { sql } from 'drizzle-orm'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { createTestDatabase, type TestDatabase } from '@/test/database'
import { connectDatabase } from './connect'
import journal from './migrations/meta/_journal.json'
import { jobs } from './schema'

let database: TestDatabase
beforeEach(async () => {
  database = await createTestDatabase()
})
afterEach(() => database.cleanUp())

test('several starters at once apply each migration once', async () => {
  const connections = await Promise.all([1, 2, 3, 4].map(() => connectDatabase(database.settings)))
  for (const { db, close } of connections) {
    expect(await db.execute(sql`select id from drizzle.__drizzle_migrations`)).toHaveLength(
      journal.entries.length,
    )
    expect(await db.execute(sql`select id from jobs`)).toHaveLength(0)
    await close()
  }
})

test('a moment is read right where the database writes the day first', async ({ skip }) => {
  const { databaseUrl } = database.settings
  if (databaseUrl === null) return skip('Nobody else sets up the embedded database.')
  const before = await connectDatabase(database.settings)
  const name = sql.identifier(new URL(databaseUrl).pathname.slice(1))
  await before.db.execute(sql`alter database ${name} set datestyle = 'SQL, DMY'`).finally(before.close)
  const { db, close } = await connectDatabase(database.settings)
  const moment = sql`'2026-02-03T04:05:06Z'::timestamptz`.mapWith(jobs.created_at)
  const rows = await db
    .select({ moment })
    .from(sql`(select) as one`)
    .finally(close)
  expect(rows).toEqual([{ moment: '2026-02-03T04:05:06.000Z' }])
})

test('a database written by a newer Trialbook is refused', async () => {
  const { db, close } = await connectDatabase(database.settings)
  await db.execute(
    sql`insert into drizzle.__drizzle_migrations (hash, created_at) values ('x', 9999999999999)`,
  )
  await close()
  await expect(connectDatabase(database.settings)).rejects.toThrow('written by a newer Trialbook')
})
