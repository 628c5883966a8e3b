import { once } from 'node:events'
import { existsSync, readdirSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { requestOf, send } from '@/e2e/support/access/call'
import { discoverEntrances, type Entrance } from '@/e2e/support/access/discover'
import { EVAL_FILE, fillProject, type Project } from '@/e2e/support/access/projects'
import { readStoredRows } from '@/e2e/support/access/stored-rows'
import { API_ROOT } from '@/lib/api/route'
import { type CliServer, type CliSettings, runCli, startCliServer } from '../cli'
import { createTestStore } from '../store'
import { createTeam } from '../team'
import { writeFiles } from '../temporary-folder'
import { FILE_LIMITS } from './files'
import { REQUEST_LIMITS } from './requests'

/** Less than the largest inputs, so a process that took one in before refusing it would die. */
const MEMORY_MEGABYTES = 450

const ELEVEN_TASKS = `export default {
  tasks: [...'abcdefghijk'].map((name) => ({ name, input: name })),
  agents: [{ name: 'a', modelFree: true, harness: () => 'b' }],
  verifiers: [{ name: 'any', check: () => true }],
}`

let database: Awaited<ReturnType<typeof createTestStore>>
let capped: CliSettings
let server: CliServer
let project: Project
let entrances: Entrance[]

beforeAll(async () => {
  database = await createTestStore()
  const { store, settings } = database
  capped = { ...settings, memoryMegabytes: MEMORY_MEGABYTES }
  project = await fillProject(await createTeam(store), store, 'limited', {})
  const evals = join(settings.home, 'evals')
  writeFiles(evals, { [EVAL_FILE]: ELEVEN_TASKS })
  server = await startCliServer(capped, ['serve', '--evals', evals, '--no-worker'])
  entrances = await discoverEntrances(server.url)
})

afterAll(async () => {
  await server?.stop()
  await database?.cleanUp()
})

async function allThatIsKept() {
  const folders = ['jobs', 'tmp', 'blobs']
    .map((name) => join(database.settings.home, name))
    .filter(existsSync)
  const files = folders.flatMap((folder) => readdirSync(folder, { recursive: true }))
  return [...files, ...(await readStoredRows(database.store))]
}

/** The reply can only come before the body has ended. */
async function sendUnfinished(entrance: Entrance, { states, sends, ...call }, sender) {
  const length = states ? { 'content-length': states } : {}
  const { url, init } = requestOf(server.url, entrance, call, sender)
  const sent = request(url, { method: 'POST', headers: { ...init.headers, ...length }, agent: false })
  sent.flushHeaders()
  if (sends) sent.write(' '.repeat(sends))
  const [reply] = await once(sent, 'response')
  return text(reply).finally(() => sent.destroy())
}

test.each(FILE_LIMITS)('the limit on %s is named, and nothing is kept', async (_, command, refusal) => {
  const before = await allThatIsKept()
  const { status, stderr } = await runCli(capped, await command())
  expect(stderr).toMatch(refusal)
  expect([1, 2]).toContain(status)
  expect(await allThatIsKept()).toEqual(before)
})

test.each(REQUEST_LIMITS)(
  'the limit on %s is named, and nothing is kept',
  async (_, name, callOf, refusal) => {
    const before = await allThatIsKept()
    const entrance = entrances.find((each) => each.name === name)!
    const sender = entrance.path.startsWith(API_ROOT) ? project.token : project.people.member.sender
    const call = callOf(project)
    const isUnfinished = 'states' in call || 'sends' in call
    const reply = isUnfinished
      ? await sendUnfinished(entrance, call, sender)
      : (await send(server.url, entrance, call, sender)).text
    expect(/"detail":.*/.exec(reply)?.[0] ?? reply).toMatch(refusal)
    expect(await allThatIsKept()).toEqual(before)
  },
)
