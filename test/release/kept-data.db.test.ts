import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import postgres from 'postgres'
import { describe, expect, onTestFinished, test } from 'vitest'
import { artifacts } from '@/db/schema'
import { embeddedOptions } from '@/db/embedded/client'
import { POSTGRES_VERSION } from '@/db/embedded/layout'
import { Accounts } from '@/lib/accounts/accounts'
import { digestOfStream } from '@/lib/store/blobs'
import { listAnswers } from '@/lib/store/jobs/list-answers'
import { openBlob } from '@/lib/store/small-blobs'
import { openStore } from '@/lib/store/store'
import { findTokenCaller } from '@/lib/store/team/tokens'
import { packagePath } from '@/lib/system/package-root'
import type { Settings } from '@/lib/system/settings'
import { createTestDatabase } from '../database'
import { formOf, sessionOf } from '../team'
import { type Answers, ask, askAll } from './answers'

const KEPT = packagePath('test/release/kept')

async function restore({ home, databaseUrl }: Settings, dump: string) {
  const sql = databaseUrl
    ? postgres(databaseUrl, { max: 1 })
    : postgres({ ...embeddedOptions(home), fetch_types: false })
  await sql.unsafe(readFileSync(dump, 'utf8')).finally(() => sql.end())
}

/** A reason is worded as its Trial is stored, so one that is read anew from files has today's words. */
const REWORDED: Record<string, string> = {
  'A person has yet to grade "manner".': 'Waiting for a person to grade "manner".',
  'Failed "won".': 'Failed the "won" check.',
  'Passed "won".': 'Passed the "won" check.',
}

function reworded<Answer>(answer: Answer): Answer {
  return JSON.parse(JSON.stringify(answer), (key, value) => (key === 'reason' && REWORDED[value]) || value)
}

describe.each(readdirSync(KEPT))('what Trialbook %s stored', (version) => {
  const kept = (path: string) => join(KEPT, version, path)
  const answers: Answers = JSON.parse(readFileSync(kept('answers.json'), 'utf8'))
  const { jobId, asRun, asGraded } = answers

  async function homeWith(...folders: string[]) {
    const { settings, cleanUp } = await createTestDatabase()
    onTestFinished(cleanUp)
    for (const folder of folders) cpSync(kept(folder), join(settings.home, folder), { recursive: true })
    return settings
  }

  test('its database gives the same answers and artifacts, and its password and token still work', async () => {
    const settings = await homeWith('jobs', 'blobs')
    await restore(settings, kept('database.sql'))
    expect(await askAll(settings, Object.keys(asGraded))).toMatchObject(asGraded)

    const store = await openStore(settings)
    onTestFinished(store.close)
    const digests = (await store.db.select().from(artifacts)).map(({ sha256 }) => sha256)
    expect(digests.length).toBeGreaterThan(10)
    for (const digest of digests) expect(await digestOfStream((await openBlob(store, digest))!)).toBe(digest)
    const { items } = await listAnswers(store, [jobId], { page: 1 })
    expect(items.flatMap(({ cells }) => cells.map(({ shown }) => shown?.answer?.start))).toContain('Door 2')
    const accounts = await Accounts.open(store, 'http://localhost')
    const session = sessionOf(await accounts.signIn(new Headers(), formOf('grader')))
    expect(await accounts.identify(session)).toMatchObject({ projects: [{ role: 'reviewer' }] })
    expect(await findTokenCaller(store, answers.token)).toMatchObject({ tokenMaker: 'owner' })
  })

  test('its Job folder gives the same answers, and runs again under the same pins', async () => {
    const settings = await homeWith('jobs')
    expect(await askAll(settings, Object.keys(asRun))).toMatchObject(reworded(asRun))
    const rerun = await ask(settings, `job rerun ${jobId}`)
    const { pairs } = await ask(settings, `compare ${jobId} ${rerun.id}`)
    expect(pairs).toMatchObject(rerun.agents.map(() => ({ shared_tasks: 1 })))
  })

  test('its export is imported with what people added', async () => {
    const settings = await homeWith()
    await ask(settings, `import ${kept('export.zip')}`)
    const commands = [`job show ${jobId}`, 'review list', `compare ${jobId}`, `job label ${jobId}`].filter(
      (command) => command in asGraded,
    )
    expect(Object.values(await askAll(settings, commands))).toMatchObject(
      commands.map((name) => reworded(asGraded[name])),
    )
  })

  // A data folder is too large to keep, and only the same major version of PostgreSQL can open one.
  test('its embedded database is of the PostgreSQL that we hold', () => {
    expect(POSTGRES_VERSION).toBe(answers.postgresVersion)
  })
})
