/** The thread that holds a query's own, temporary database. It has no way to reach the real one. */
import { setFlagsFromString } from 'node:v8'
import { parentPort } from 'node:worker_threads'
import { PGlite, types } from '@electric-sql/pglite'
import { formatCount } from '@/lib/values/format'
import { parseJson, stringifyJson } from '@/lib/values/json'
import { unpackBlankDatabase } from '../embedded/blank'
import { VIEWS } from '../views'
import type { QueryResult, Reply, Request, Requests } from './messages'

const MAX_ROWS = 100_000
const MAX_CHARACTERS = 200_000_000
const ROWS_AT_ONCE = 500
const NOT_PERMITTED = '42501'
const SYNTAX_ERROR = '42601'
/** PostgreSQL takes only one SELECT after this, and none that holds a statement that writes. */
const DECLARE = 'declare answer no scroll cursor for '

const SET_UP = `create role reader;
  set timezone = 'UTC'; set work_mem = '64MB'; set temp_file_limit = '2GB'; set cursor_tuple_fraction = 1;
  ${VIEWS.map(({ name, columns }) => `create unlogged table ${name} (${columns.map(([column, type]) => `${column} ${type}`)})`).join(';')}`

const asText = (text: string): string => text
/** `parseJson` keeps the digits of a long integer only within a list or an object. */
const asJson = (text: string): unknown => (parseJson(`[${text}]`) as unknown[])[0]
const asNumber = (text: string): unknown => (/\d$/.test(text) ? asJson(text) : text)
const asMoment = (text: string): string =>
  Number.isNaN(Date.parse(text)) ? text : new Date(text).toISOString()

/** Each value becomes what JSON can hold. NaN and Infinity stay as text. */
const PARSERS = {
  [types.NUMERIC]: asNumber,
  [types.FLOAT4]: asNumber,
  [types.FLOAT8]: asNumber,
  [types.JSON]: asJson,
  [types.JSONB]: asJson,
  [types.TIMESTAMPTZ]: asMoment,
  [types.TIMESTAMP]: asText,
  [types.DATE]: asText,
  [types.BYTEA]: asText,
}

class Refusal extends Error {}

interface PostgresError extends Error {
  code?: string
  hint?: string
}

let engine: PGlite

async function asReader<Result>(setUp: string, work: () => Promise<Result>): Promise<Result> {
  await engine.exec(`begin; ${setUp}; set local role reader; set transaction read only`)
  try {
    return await work()
  } finally {
    await engine.exec('rollback')
  }
}

function explain({ code, message, hint }: PostgresError): string {
  const advice = code === SYNTAX_ERROR ? 'A query is one SELECT.' : hint
  return [`The query failed: ${message}.`, advice].filter(Boolean).join(' ')
}

function refuse(error: PostgresError): never {
  throw error instanceof Refusal ? error : new Refusal(explain(error))
}

function grant(columns: Record<string, string[]>): string {
  return Object.entries(columns)
    .flatMap(([view, names]) => (names.length > 0 ? `grant select (${names}) on ${view} to reader` : []))
    .join(';')
}

/** Takes away the right to read each column in turn, and sees whether PostgreSQL minds. So `*` and whole rows count. */
async function findColumns(query: string): Promise<Record<string, string[]>> {
  let needed = Object.fromEntries(VIEWS.map(({ name, columns }) => [name, columns.map(([column]) => column)]))
  const plan = (columns: typeof needed): Promise<unknown> =>
    asReader(grant(columns), () => engine.query(`explain ${DECLARE}${query}`))
  async function narrow(view: string, names: string[]): Promise<void> {
    try {
      await plan({ ...needed, [view]: names })
      needed = { ...needed, [view]: names }
    } catch (error) {
      if ((error as PostgresError).code !== NOT_PERMITTED) throw error
    }
  }
  await plan(needed).catch(refuse)
  for (const { name } of VIEWS) {
    await narrow(name, [])
    // `count(*)` needs any one column, and is left with the first, which is short.
    for (const column of needed[name]!.toReversed())
      await narrow(
        name,
        needed[name]!.filter((other) => other !== column),
      )
  }
  // A column that is not copied then gives an error, and never nulls, however the query gets at it.
  await engine.exec(grant(needed))
  return needed
}

async function fetchAll(query: string): Promise<QueryResult> {
  await engine.query(DECLARE + query)
  const rows: unknown[][] = []
  for (let characters = 0; ;) {
    const page = await engine.query<unknown[]>(`fetch ${ROWS_AT_ONCE} from answer`, [], { rowMode: 'array' })
    rows.push(...page.rows)
    characters += stringifyJson(page.rows).length
    if (rows.length > MAX_ROWS || characters > MAX_CHARACTERS) {
      const limit = `${formatCount(MAX_ROWS)} rows or ${MAX_CHARACTERS / 1e6} MB`
      throw new Refusal(`The query gives more than ${limit}. Narrow it, or add a LIMIT.`)
    }
    if (page.rows.length < ROWS_AT_ONCE) return { columns: page.fields.map(({ name }) => name), rows }
  }
}

const requests: Requests = {
  async open(dataDir) {
    await unpackBlankDatabase(dataDir)
    engine = await PGlite.create({ dataDir, parsers: PARSERS })
    await engine.exec(SET_UP)
  },
  findColumns,
  async insert(view, rows) {
    const from = `json_populate_recordset(null::${view}, $1::text::json)`
    await engine.query(`insert into ${view} select * from ${from}`, [rows])
  },
  async index() {
    for (const { name, trialColumn = 'id' } of VIEWS)
      await engine.exec(`create index on ${name} (${trialColumn}); analyze ${name}`)
  },
  run: (query) => asReader('', () => fetchAll(query)).catch(refuse),
}

// By default V8 optimises much of PostgreSQL that runs only briefly.
setFlagsFromString('--wasm-tiering-budget=100000000')

async function answer({ name, args }: Request): Promise<Reply> {
  try {
    return { value: await (requests[name] as (...args: unknown[]) => Promise<unknown>)(...args) }
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message }
    throw error
  }
}

parentPort!.on('message', async (request: Request) => parentPort!.postMessage(await answer(request)))
