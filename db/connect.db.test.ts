import { sql } from 'drizzle-orm'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { createTestDatabase, type TestDatabase } from '@/test/database'
import { connectDatabase } from './connect'
import journal from './migrations/meta/_journal.json'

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

test('a database written by a newer Trialbook is refused', async () => {
  const { db, close } = await connectDatabase(database.settings)
  await db.execute(
    sql`insert into drizzle.__drizzle_migrations (hash, created_at) values ('x', 9999999999999)`,
  )
  await close()
  await expect(connectDatabase(database.settings)).rejects.toThrow('written by a newer Trialbook')
})
