import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { sql } from 'drizzle-orm'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { createEmbeddedDatabase, killEmbeddedDatabase, type TestDatabase } from '@/test/database'
import { connectDatabase } from '../connect'
import { layoutOf, POSTGRES_VERSION } from './layout'

const PATIENTLY = { timeout: 60_000 }

let database: TestDatabase
let home: string
beforeEach(async () => {
  database = await createEmbeddedDatabase()
  home = database.settings.home
})
afterEach(() => database.cleanUp())

function writeDataDirectory(version: string) {
  mkdirSync(layoutOf(home).data, { recursive: true })
  writeFileSync(join(layoutOf(home).data, 'PG_VERSION'), `${version}\n`)
}

test('after kill -9 a client starts the database again, with what was committed and nothing else', async () => {
  const { db, close } = await connectDatabase(database.settings)
  await db.execute(sql`create table kept as select 1 as value`)
  const interrupted = db.transaction(async (tx) => {
    await tx.execute(sql`insert into kept values (2)`)
    await killEmbeddedDatabase(home)
  })
  await expect(interrupted).rejects.toThrow()
  expect([...(await db.execute(sql`select value from kept`))]).toEqual([{ value: 1 }])
  await close()
})

test('when PostgreSQL cannot write its log, its process ends and says why rather than hang', async () => {
  const { db, close } = await connectDatabase(database.settings)
  await db.execute(sql`create table kept as select 1 as value`)
  const wal = join(layoutOf(home).data, 'pg_wal')
  renameSync(wal, `${wal}.away`)
  await expect(db.execute(sql.raw('select pg_switch_wal(); insert into kept values (2)'))).rejects.toThrow()
  renameSync(`${wal}.away`, wal)
  expect([...(await db.execute(sql`select value from kept`))]).toEqual([{ value: 1 }])
  await close()
  expect(readFileSync(layoutOf(home).log, 'utf8')).toMatch(/PANIC: .*pg_wal/)
})

test('the process outlives the client that started it, and ends after the last', async () => {
  const readPid = () => readFileSync(layoutOf(home).pid, 'utf8')
  const first = await connectDatabase(database.settings)
  const second = await connectDatabase(database.settings)
  const pid = readPid()
  await first.close()
  await second.db.execute(sql`create table kept as select 1 as value`)
  expect(readPid()).toBe(pid)
  await second.close()
  await expect.poll(() => existsSync(layoutOf(home).pid), PATIENTLY).toBe(false)

  const third = await connectDatabase(database.settings)
  expect(await third.db.execute(sql`select value from kept`)).toHaveLength(1)
  await third.close()
  expect(readFileSync(layoutOf(home).log, 'utf8')).toBe('')
})

test('a home whose path is too long for a socket works, and is private', async () => {
  const deepHome = join(home, 'long name '.repeat(20))
  const { db, close } = await connectDatabase({ home: deepHome, databaseUrl: null })
  expect(await db.execute(sql`select 1`)).toHaveLength(1)
  expect(statSync(layoutOf(deepHome).directory).mode & 0o777).toBe(0o700)
  await close()
  await killEmbeddedDatabase(deepHome)
})

test('the files of another PostgreSQL version are refused by name', async () => {
  writeDataDirectory('18')
  await expect(connectDatabase(database.settings)).rejects.toThrow('written by PostgreSQL 18')
})

test('a damaged data directory gets a message that points to the log', async () => {
  writeDataDirectory(POSTGRES_VERSION)
  await expect(connectDatabase(database.settings)).rejects.toThrow(
    `could not start: see ${layoutOf(home).log}`,
  )
  expect(readFileSync(layoutOf(home).log, 'utf8')).toContain('failed to initialize')
})
