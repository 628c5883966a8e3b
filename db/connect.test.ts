import { once } from 'node:events'
import { type AddressInfo, createServer } from 'node:net'
import { expect, test } from 'vitest'
import { connectDatabase } from './connect'

const connectTo = (databaseUrl: string) => connectDatabase({ home: 'unused', databaseUrl })

async function findClosedPort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

test('an unreachable PostgreSQL is named, without its password', async () => {
  const address = `127.0.0.1:${await findClosedPort()}`
  await expect(connectTo(`postgres://me:secret@${address}/evals`)).rejects.toMatchObject({
    code: 'unavailable',
    message: `Cannot use the PostgreSQL that DATABASE_URL names (${address}/evals): connect ECONNREFUSED ${address}`,
  })
})

test.each(['file:./dev.db', 'postgres://127.0.0.1:1/secret@127.0.0.1/evals'])(
  'DATABASE_URL=%s is refused as no PostgreSQL address',
  async (url) => {
    await expect(connectTo(url)).rejects.toThrow('DATABASE_URL is not a PostgreSQL address')
  },
)
