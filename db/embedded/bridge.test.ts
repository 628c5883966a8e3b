import { once } from 'node:events'
import { connect, createServer, type Server, type Socket } from 'node:net'
import { join } from 'node:path'
import type { PGlite } from '@electric-sql/pglite'
import postgres, { type Sql } from 'postgres'
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest'
import { createEmbeddedDatabase, type TestDatabase } from '@/test/database'
import { serveClient } from './bridge'
import { openEngine } from './engine'
import { encodeMessage } from './protocol'
import { createSession } from './session'

let database: TestDatabase
let engine: PGlite
let server: Server
let maxSilenceMs: number | undefined
let sql: Sql
const clients: Sql[] = []

function connectClient() {
  const socket = connect(server.address() as string)
  const client = postgres({
    socket: () => socket as never,
    ssl: false,
    max: 1,
    fetch_types: false,
    user: 'postgres',
  })
  clients.push(client)
  return { client, socket }
}

const totalOf = async () => (await sql`select sum(value)::int as total from counters`)[0]!.total
const replyTo = (socket: Socket, bytes: Buffer) => Promise.all([once(socket, 'data'), socket.write(bytes)])

beforeAll(async () => {
  database = await createEmbeddedDatabase()
  engine = await openEngine(join(database.settings.home, 'data'))
  const session = createSession(engine, () => {})
  server = createServer((socket) => serveClient(socket, session, maxSilenceMs))
  await once(server.listen(join(database.settings.home, 'socket')), 'listening')
})

beforeEach(async () => {
  maxSilenceMs = undefined
  sql = connectClient().client
  await sql`create table counters as select generate_series(0, 3) as id, 0 as value`
  await sql`alter table counters add primary key (id)`
})

afterEach(async () => {
  await sql`drop table counters`
  await Promise.all(clients.splice(0).map((client) => client.end({ timeout: 0 })))
})

afterAll(async () => {
  await once(server.close(), 'close')
  await database.cleanUp()
})

test('mixed transactions of many clients never interleave', async () => {
  async function work(client: Sql, worker: number) {
    for (let round = 0; round < 20; round++) {
      const id = round % 4
      await client.begin(async (tx) => {
        const [row] = await tx`select value from counters where id = ${id} for update`
        await tx`update counters set value = ${row!.value + 1} where id = ${id}`
      })
      const abandoned = client.begin(async (tx) => {
        await tx`update counters set value = value + 1000`
        throw new Error('abandoned')
      })
      await expect(abandoned).rejects.toThrow('abandoned')
      await expect(client`insert into counters values (${id}, 0)`).rejects.toMatchObject({ code: '23505' })
      // Unnamed statements, as drizzle sends them, all share one slot in the session.
      const echo = await client.unsafe(`select ${worker} as worker, $1::int as round`, [round])
      expect(echo[0]).toEqual({ worker, round })
    }
  }
  const shared = [0, 1, 2, 3, 4].map(() => connectClient().client)
  await Promise.all([...shared, ...shared].map(work))
  expect(await totalOf()).toBe(10 * 20)
})

test('a client that drops in mid-transaction is rolled back', async () => {
  const { client, socket } = connectClient()
  await client`begin`
  await client`update counters set value = 1`
  socket.destroy()
  expect(await totalOf()).toBe(0)
})

test('a client that drops before its Sync commits nothing', async () => {
  const socket = connect(server.address() as string)
  await replyTo(socket, Buffer.from('\0\0\0\x17\0\x03\0\0user\0postgres\0\0'))
  const parse = encodeMessage('P', '\0update counters set value = 1\0\0\0')
  const bind = encodeMessage('B', '\0'.repeat(8))
  const execute = encodeMessage('E', '\0'.repeat(5))
  await replyTo(socket, Buffer.concat([parse, bind, execute, encodeMessage('H')]))
  socket.end()
  expect(await totalOf()).toBe(0)
})

test('a client that falls silent in mid-transaction is dropped, so that the others can go on', async () => {
  maxSilenceMs = 1_000
  const { client } = connectClient()
  await client`begin; update counters set value = 1`.simple()
  expect(await totalOf()).toBe(0)
})

test("a client's prepared statements leave with it", async () => {
  const countPrepared = async () =>
    (await sql`select from pg_prepared_statements where statement ~ '^select 42'`).length
  const { client } = connectClient()
  await client`select 42 + ${1}::int`
  expect(await countPrepared()).toBe(1)
  await client.end()
  await expect.poll(countPrepared).toBe(0)
})

test('a value of many megabytes comes back whole', async () => {
  const text = 'né'.repeat(5_000_000)
  expect((await sql`select ${text}::text as text`)[0]!.text === text).toBe(true)
})
