import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { openStore } from '@/lib/store/store'
import { createProject } from '@/lib/store/team/projects'
import { users } from '@/db/schema'
import { createTestBucket, hasS3 } from '@/test/bucket'
import { runCli, startCliServer } from '@/test/cli'
import { createTestDatabase } from '@/test/database'
import { tauEntry } from '@/test/compose/foreign-runs'
import { startRelay } from '@/test/mocks/relay'
import { formOf, PASSWORD, sessionOf } from '@/test/team'
import { temporaryFolder } from '@/test/temporary-folder'

const PATIENTLY = { timeout: 60_000, interval: 200 }

/** Its second Trial waits for a file. */
const HELD_EVAL = `import { existsSync } from 'node:fs'
export default {
  tasks: [{ name: 'quick', input: 'quick' }, { name: 'held', input: 'held' }],
  agents: [{ name: 'echo', modelFree: true, async harness({ input }) {
    while (input === 'held' && !existsSync(__dirname + '/go')) await new Promise((done) => setTimeout(done, 50))
    return { output: 'Said by the Agent' }
  } }],
  verifiers: [{ name: 'always', check: () => true }],
}`

async function emptyDatabase() {
  const { settings, cleanUp } = await createTestDatabase()
  onTestFinished(cleanUp)
  return settings
}

async function serve(settings) {
  const server = await startCliServer(settings, 'serve')
  onTestFinished(async () => void (await server.stop('SIGKILL')))
  return { ...server, settings }
}

describe.skipIf(!process.env.TRIALBOOK_TEST_POSTGRES_URL)('web servers on PostgreSQL', () => {
  test('two that start at once share sessions, Jobs and artifacts, and log no secret', async () => {
    const settings = await emptyDatabase()
    const blobs = hasS3 ? await createTestBucket() : { TRIALBOOK_BLOBS: temporaryFolder() }
    const env = { ...blobs, TRIALBOOK_PUBLIC_URL: 'http://evals.test' }
    const [one, two] = await Promise.all(
      [1, 2].map(() => serve({ ...settings, home: temporaryFolder(), env })),
    )

    const codeOf = ({ printed }) => /code=(\w+)/.exec(printed.join())?.[1]
    await expect.poll(() => codeOf(one) && codeOf(two), PATIENTLY).toBeTruthy()
    const useLink = (server, code, name) =>
      fetch(`${server.url}/api/ui/account/join`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ code, ...formOf(name) }),
      })
    expect((await fetch(`${two.url}/join?code=${codeOf(one)}`)).status).toBe(200)
    const cookie = sessionOf((await useLink(two, codeOf(one), 'owner')).headers.getSetCookie()).get('cookie')
    expect((await useLink(one, codeOf(two), 'late')).ok).toBe(false)

    const ask = (server, path, { headers, ...init } = {}) =>
      fetch(`${server.url}/api/ui/${path}`, {
        ...init,
        headers: { cookie, 'x-project-id': 'default', ...headers },
      })
    const withInput = (name, input) => `${name}?${new URLSearchParams({ input: JSON.stringify(input) })}`
    const read = async (...request) => (await ask(...request)).json()

    const evals = temporaryFolder({ 'held.eval.ts': HELD_EVAL })
    const running = runCli(one.settings, ['run', join(evals, 'held.eval.ts'), '--json'])
    const newest = async () => (await read(two, 'jobs')).items[0]
    try {
      await expect
        .poll(newest, PATIENTLY)
        .toMatchObject({ totals: { statuses: { succeeded: 1, running: 1 } } })
      const { id } = await newest()
      const zip = await (await ask(two, withInput('jobExport', { job_id: id, format: 'zip' }))).arrayBuffer()
      expect(await read(two, 'import?name=live.zip', { method: 'POST', body: zip })).toMatchObject({
        jobs: [{ id }],
      })
      expect(await newest()).toMatchObject({ status: 'running', interrupted: false })
      expect((await fetch(`${two.url}/jobs/${id}`, { headers: { cookie }, redirect: 'manual' })).status).toBe(
        200,
      )
    } finally {
      writeFileSync(join(evals, 'go'), '')
    }
    const { trials } = JSON.parse((await running).stdout)
    await expect.poll(newest, PATIENTLY).toMatchObject({ status: 'succeeded', interrupted: false })
    for (const server of [one, two]) {
      const artifact = { trial_id: trials[1].id, execution_id: 0, path: 'evidence.json' }
      expect(await read(server, withInput('artifact', artifact))).toMatchObject({
        output: 'Said by the Agent',
      })
    }

    const store = await openStore(settings)
    const [owner] = await store.db.select().from(users)
    const headers = {
      'x-project-id': await createProject(store, owner.id, { name: 'Second' }).finally(store.close),
    }
    const upload = { method: 'POST', body: JSON.stringify([tauEntry(1)]), headers }
    const { jobs } = await read(one, 'import?name=run.json', upload)
    expect((await read(two, 'jobs', { headers })).items).toMatchObject(jobs)
    expect((await read(two, 'jobs')).items).toHaveLength(1)

    const lines = [...one.logged, ...two.logged]
    const entries = lines.map((line) => JSON.parse(line))
    expect(entries).toContainEqual(expect.objectContaining({ method: 'GET', path: '/join', status: 200 }))
    expect(entries.filter(({ level, path }) => level !== 'info' || path === '/api/ui/jobs')).toEqual([])
    for (const secret of [codeOf(one), PASSWORD, /=(\w+)/.exec(cookie)[1]])
      expect(lines.join()).not.toContain(secret)
  })

  test('health fails while the database is frozen or down, and recovers', async () => {
    const settings = await emptyDatabase()
    const relay = await startRelay(settings.databaseUrl)
    onTestFinished(relay.close)
    const { url, logged } = await serve({ ...settings, databaseUrl: relay.url })
    const health = async () => (await fetch(`${url}/api/v1/health`)).status
    expect(await health()).toBe(200)
    for (const trouble of ['frozen', 'down']) {
      relay.set(trouble)
      expect(await health()).toBe(503)
      relay.set('up')
      await expect.poll(health, PATIENTLY).toBe(200)
    }
    expect(logged, 'a server without sign-in is quiet').toEqual([])
  })
})
