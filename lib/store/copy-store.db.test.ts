import { text } from 'node:stream/consumers'
import { getTableName, is, sql, Table } from 'drizzle-orm'
import { expect, onTestFinished, test } from 'vitest'
import * as schema from '@/db/schema'
import { Accounts } from '@/lib/accounts/accounts'
import { readSettings } from '@/lib/system/settings'
import { digestOfBytes } from '@/lib/values/hash'
import { createTestBucket, hasS3 } from '@/test/bucket'
import { runCli } from '@/test/cli'
import { createEmbeddedDatabase, createTestDatabase } from '@/test/database'
import { grade, recordWaitingJob, waiting } from '@/test/review-jobs'
import { createTeam } from '@/test/team'
import { temporaryFolder } from '@/test/temporary-folder'
import { copyStore } from './copy-store'
import { submitReview } from './reviews/submit-review'
import { openStore } from './store'

async function open(create, more = {}) {
  const { settings, cleanUp } = await create()
  const store = await openStore({ ...settings, ...more })
  onTestFinished(() => store.close().then(cleanUp))
  return { ...store, settings }
}

async function teamOnEmbedded() {
  const source = await open(createEmbeddedDatabase)
  const team = await createTeam(source)
  const project = await team.addProject('Second')
  await team.addToken(project)
  const trials = [...waiting('a', 'b'), { task: 'odd', text: 'NUL \0, "quotes" and \\', score: 0.1 + 0.2 }]
  const { ids } = await recordWaitingJob(source, project.projectId, trials)
  await submitReview(project, grade(ids[0]))
  return { source, team, projectId: project.projectId, ids }
}

async function allRows({ db }) {
  const rows = {}
  for (const table of Object.values(schema).filter((value) => is(value, Table)))
    rows[getTableName(table)] = (await db.select().from(table)).map((row) => JSON.stringify(row)).sort()
  return rows
}

test('every row and blob arrives, people stay signed in, and work goes on', async () => {
  const { source, team, projectId, ids } = await teamOnEmbedded()
  const target = await open(
    createTestDatabase,
    hasS3 && { blobs: readSettings(await createTestBucket()).blobs },
  )
  expect(await copyStore(source, target)).toMatchObject({ blobs: 2, missing_blobs: 0 })
  expect(await allRows(target)).toEqual(await allRows(source))
  expect(await text(await target.blobs.read(digestOfBytes('An answer.')))).toBe('An answer.')

  const accounts = await Accounts.open(target, 'http://localhost')
  expect(await accounts.identify(team.owner.headers)).toMatchObject({ projects: { length: 2 } })
  await submitReview({ ...target, projectId }, grade(ids[1]))
  const positions = await target.db.select({ position: schema.reviews.position }).from(schema.reviews)
  expect(positions.map(({ position }) => position).sort()).toEqual([1, 2])
})

test('tables that are added later come too, with their odd values', async () => {
  const [source, target] = [await open(createEmbeddedDatabase), await open(createTestDatabase)]
  for (const { db } of [source, target]) {
    await db.execute(sql`create table z (id serial primary key)`)
    await db.execute(sql`create table "a Child" (z int references z, "Big" bigint, bytes bytea, doc jsonb,
      tags text[], twice int generated always as (z * 2) stored)`)
  }
  await source.db.execute(sql`insert into z select from generate_series(1, 1200)`)
  await source.db.execute(
    sql`insert into "a Child" values (7, 9007199254740993, '\\x00ff', '{"a": [1]}', '{"x,y",NULL}')`,
  )
  expect(await copyStore(source, target)).toMatchObject({ rows: 1201 })
  const read = async ({ db }) => [
    ...(await db.execute(sql`select t::text, nextval('z_id_seq')::int from "a Child" t`)),
  ]
  expect(await read(target)).toEqual(await read(source))
})

test('a copy that breaks off leaves the target empty, and a target with data is refused', async () => {
  const { source } = await teamOnEmbedded()
  const target = await open(createTestDatabase)
  const full = { ...target, blobs: { ...target.blobs, put: () => Promise.reject(new Error('Disk full')) } }
  await expect(copyStore(source, full)).rejects.toThrow('Disk full')
  expect(Object.values(await allRows(target)).flat()).toEqual([])

  await recordWaitingJob(target, 'theirs', waiting('a'))
  const before = await allRows(target)
  await expect(copyStore(source, target)).rejects.toThrow(/already holds data, in .*jobs/)
  expect(await allRows(target)).toEqual(before)
})

test.skipIf(!process.env.TRIALBOOK_TEST_POSTGRES_URL)(
  'the command moves a home, and tells of lost blobs',
  async () => {
    const { source } = await teamOnEmbedded()
    await source.blobs.remove(digestOfBytes('An answer.'))
    const target = await open(createTestDatabase)
    const move = (changes) =>
      runCli({ ...target.settings, home: source.home, ...changes }, ['move-to-postgres'])
    expect((await move({ databaseUrl: null })).stderr).toContain('Set DATABASE_URL')
    expect((await move({ home: temporaryFolder() })).stderr).toContain('has no embedded database')
    expect(await move({})).toMatchObject({
      status: 0,
      stderr: 'warning: 1 artifact file is missing from both the old storage and the new.\n',
    })
    expect(await allRows(target)).toEqual(await allRows(source))
  },
)
