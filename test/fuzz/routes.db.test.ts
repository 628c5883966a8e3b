import { join } from 'node:path'
import fc from 'fast-check'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { requestOf } from '@/e2e/support/access/call'
import { discoverEntrances, type Entrance, PARAMETER } from '@/e2e/support/access/discover'
import { EVAL_FILE, fillProject, type Project } from '@/e2e/support/access/projects'
import { accessTable, type Row } from '@/e2e/support/access/table'
import { API_ROOT } from '@/lib/api/route'
import { ROUTES } from '@/lib/api/routes'
import { READS, WRITES } from '@/lib/page-api'
import { type CliServer, startCliServer } from '../cli'
import { deskEval } from '../compose/desk-eval'
import { createTestStore } from '../store'
import { createTeam } from '../team'
import { writeFiles } from '../temporary-folder'
import { ask } from './ask'
import { fuzz, FUZZ_TIMEOUT } from './fuzz'
import { edits, mutate } from './mutate'
import { ODD_NUMBERS, ODD_TEXTS } from './odd-values'

const escaped = (json: string) => encodeURIComponent(JSON.parse(json).toWellFormed().slice(0, 1_200))
const oddParts = fc.oneof(
  {
    weight: 1,
    arbitrary: fc.constantFrom('%', '%ED%A0%80', '%2F', 'latest:%00', 'NaN', 'Infinity', '999999999'),
  },
  { weight: 2, arbitrary: fc.constantFrom(...ODD_NUMBERS) },
  { weight: 2, arbitrary: fc.constantFrom(...ODD_TEXTS.map(escaped)) },
)
/** An odd part takes the place of the sound one, or follows it. */
const partEdits = fc.noBias(fc.record({ odd: oddParts, follows: fc.constantFrom(false, false, true) }))

const oddValues = fc.constantFrom(...ODD_NUMBERS, ...ODD_TEXTS)

/** One query that hands NUL to PostgreSQL is enough to fail, so no parameter is left to chance, nor a short body's fields. */
const NUL_PART = { odd: '%00', follows: false }
const NUL_FIELDS = Array.from({ length: 8 }, (_, index) => [
  { kind: 'alike', place: index + 1, choice: ODD_TEXTS.indexOf('"\\u0000"') },
])

let database: Awaited<ReturnType<typeof createTestStore>>
let server: CliServer
let project: Project

beforeAll(async () => {
  database = await createTestStore()
  const { store, settings } = database
  project = await fillProject(await createTeam(store), store, 'fuzzed', {})
  project.launched = { played: project.job }
  const evals = join(settings.home, 'evals')
  writeFiles(evals, { [EVAL_FILE]: deskEval(evals) })
  server = await startCliServer(settings, ['serve', '--evals', evals, '--no-worker'])
})

afterAll(async () => {
  await server?.stop()
  await database?.cleanUp()
})

function optionalNames({ name }: Entrance) {
  return Object.keys(
    ROUTES.find((route) => `${route.method} ${API_ROOT}${route.path}` === name)?.query?.shape ?? {},
  )
}

/** The fields of a read's or a write's input, with those that its sound request leaves out. */
function inputNames({ kind, path }: Entrance) {
  const name = path.split('/').at(-1)
  return Object.keys({ read: READS, write: WRITES }[kind]?.[name].input.shape ?? {})
}

function senderTo({ path }: Entrance, { least }: Row) {
  // These end the session that calls them.
  if (/account\/(password|reset-password|sign-out)/.test(path)) return project.people.account.sender
  return path.startsWith(API_ROOT)
    ? project.token
    : project.people[least === 'owner' ? 'owner' : 'member'].sender
}

/** Damages each parameter and the body in turn, and gives the statuses that came back. */
async function fuzzRoute(entrance: Entrance, row: Row) {
  const { name, path } = entrance
  const sound = {
    params: (row.params ?? []).slice(0, path.match(PARAMETER)?.length ?? 0).map(String),
    query: (row.query?.split('&') ?? []).map((pair) => pair.split('=')),
    body: typeof row.body === 'string' ? row.body : JSON.stringify(row.body),
  }
  function attempt(changes: string, changed: object) {
    const { params, query, body } = { ...structuredClone(sound), ...changed }
    const call = { params, query: query.map((pair) => pair.join('=')).join('&'), body }
    // An input that is too long for an address is refused before it reaches us.
    if (entrance.kind === 'read') call.body = body?.slice(0, 1_200)
    const { url, init } = requestOf(server.url, entrance, call, senderTo(entrance, row))
    return {
      changes: changes.slice(0, 200),
      run: async () => `${(await ask(url, init)).status}`,
    }
  }

  const outcomes = []
  for (const [index, value] of sound.params.entries()) {
    const prepare = ({ odd, follows }) =>
      attempt(odd, { params: sound.params.with(index, follows ? value + odd : odd) })
    outcomes.push(await fuzz(`${name}, parameter ${index + 1}`, partEdits, 1, prepare, [NUL_PART]))
  }
  for (const key of new Set([...sound.query.map(([key]) => key), ...optionalNames(entrance)])) {
    const prepare = ({ odd, follows }) =>
      attempt(odd, { query: [...sound.query.filter(([other]) => follows || other !== key), [key, odd]] })
    outcomes.push(await fuzz(`${name}?${key}`, partEdits, 1, prepare, [NUL_PART]))
  }
  for (const key of inputNames(entrance)) {
    const prepare = (odd) =>
      attempt(odd, { body: `${sound.body?.slice(0, -1).concat(',') ?? '{'}"${key}":${odd}}` })
    outcomes.push(await fuzz(`${name}, ${key}`, oddValues, 1, prepare, ['"\\u0000"']))
  }
  if (sound.body === undefined) return outcomes
  const prepare = (chosen) => {
    const { files, changes } = mutate({ body: sound.body }, chosen)
    return attempt(changes, files)
  }
  // These start a process. An upload's readers have a test of their own.
  const [runs, always] = /\/(import|loadEval|previewReuse|startJob|rescoreJob)$/.test(path)
    ? [1, []]
    : [6, NUL_FIELDS]
  return [...outcomes, await fuzz(`${name}, body`, edits, runs, prepare, always)]
}

test(
  'no parameter or body makes a route fail or hang',
  async () => {
    const entrances = await discoverEntrances(server.url)
    const routes = Object.entries(accessTable(project)).flatMap(([name, row]) => {
      const entrance = entrances.find((each) => each.name === name && each.kind !== 'page')
      return entrance ? [{ entrance, row }] : []
    })
    expect(routes).toHaveLength(entrances.filter(({ kind }) => kind !== 'page').length)

    for (const { entrance, row } of routes) {
      // It takes no input, and would play a whole Job.
      if (entrance.name === 'write playExample') continue
      const statuses = (await fuzzRoute(entrance, row)).flatMap(Object.keys)
      // A sender who is turned away at the door has tried nothing.
      if (!entrance.path.includes('/account/')) expect(statuses, entrance.name).not.toContain('401')
    }
  },
  FUZZ_TIMEOUT,
)
