import { fsyncSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { PGlite } from '@electric-sql/pglite'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { createEmbeddedDatabase, type TestDatabase } from '@/test/database'
import { openEngine } from './engine'
import { POSTGRES_VERSION } from './layout'
import { maintain } from './maintenance'
import { createSession } from './session'

vi.mock('node:fs', async (importOriginal) => {
  const fs = await importOriginal<typeof import('node:fs')>()
  return { ...fs, fsyncSync: vi.fn((descriptor: number) => fs.fstatSync(descriptor).ino) }
})

let database: TestDatabase
let dataDir: string
let engine: PGlite

beforeAll(async () => {
  database = await createEmbeddedDatabase()
  dataDir = join(database.settings.home, 'data')
  engine = await openEngine(dataDir)
})

afterAll(async () => {
  await engine.close()
  await database.cleanUp()
})

async function valueOf(query: string) {
  return (await engine.query<[number]>(query, [], { rowMode: 'array' })).rows[0]![0]
}

test('the PostgreSQL version that we check for is the one that PGlite writes', () => {
  expect(readFileSync(join(dataDir, 'PG_VERSION'), 'utf8').trim()).toBe(POSTGRES_VERSION)
})

test('a commit flushes the write-ahead log to the disk', async () => {
  vi.mocked(fsyncSync).mockClear()
  await engine.exec('create table flushed ()')
  const log = join(dataDir, 'pg_wal')
  const logFiles = readdirSync(log).map((name) => statSync(join(log, name)).ino)
  expect(logFiles).toContain(vi.mocked(fsyncSync).mock.results[0]?.value)
})

test('with maintenance, a table that is rewritten again and again is analysed and stops growing', async () => {
  const session = createSession(engine, () => {})
  await engine.exec("create table busy as select repeat('x', 500) as text from generate_series(1, 10000)")
  const firstSize = await valueOf("select pg_relation_size('busy')")
  for (let round = 0; round < 8; round++) {
    await engine.exec(`update busy set text = repeat('${round}', 500)`)
    await maintain(session)
  }
  expect(await valueOf("select pg_relation_size('busy')")).toBeLessThan(firstSize * 2.5)
  expect(await valueOf("select count(*) from pg_stats where tablename = 'busy'")).toBe(1)
  const logToReplay = 'select (pg_current_wal_lsn() - redo_lsn)::float from pg_control_checkpoint()'
  expect(await valueOf(logToReplay)).toBeLessThanOrEqual(32 * 1024 * 1024)
})

test('maintenance gives back the room of a transaction that failed, and of a long log', async () => {
  const session = createSession(engine, () => {})
  await engine.exec('create table undone (text text)')
  await engine.exec(
    "begin; insert into undone select repeat('x', 1900) from generate_series(1, 60000); rollback",
  )
  const logBytes = () => valueOf('select sum(size)::float from pg_ls_waldir()')
  expect(await logBytes()).toBeGreaterThan(100 * 1024 * 1024)
  await maintain(session)
  expect(await valueOf("select pg_relation_size('undone')")).toBe(0)
  expect(await logBytes()).toBeLessThanOrEqual(48 * 1024 * 1024)
})
