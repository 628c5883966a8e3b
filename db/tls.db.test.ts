import { once } from 'node:events'
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { type AddressInfo, connect, createServer } from 'node:net'
import { join } from 'node:path'
import { rootCertificates } from 'node:tls'
import { sql } from 'drizzle-orm'
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest'
import { createTestDatabase, type TestDatabase } from '@/test/database'
import { connectDatabase } from './connect'

describe.skipIf(!process.env.TRIALBOOK_TEST_POSTGRES_CERTIFICATE)('TLS to PostgreSQL', () => {
  const ours = process.env.TRIALBOOK_TEST_POSTGRES_CERTIFICATE!
  let database: TestDatabase
  const stranger = () => join(database.settings.home, 'stranger.crt')

  async function ask(statement: string, query = '', place: Partial<URL> = {}) {
    const url = Object.assign(new URL(database.settings.databaseUrl!), place)
    url.search = query.replace('OURS', ours).replace('STRANGER', stranger())
    const { db, close } = await connectDatabase({ ...database.settings, databaseUrl: url.href })
    return db.execute(sql.raw(statement)).finally(close)
  }
  const usesTls = async (query?: string, place?: Partial<URL>) =>
    (await ask('select ssl from pg_stat_ssl where pid = pg_backend_pid()', query, place))[0].ssl

  beforeAll(async () => {
    database = await createTestDatabase()
    writeFileSync(stranger(), rootCertificates[0])
  })
  beforeEach(() => {
    vi.stubEnv('HOME', database.settings.home)
    for (const name of ['PGSSL', 'PGSSLMODE', 'PGSSLROOTCERT', 'PGSSLCERT', 'PGSSLKEY']) vi.stubEnv(name, '')
  })
  afterEach(() => void vi.unstubAllEnvs())
  afterAll(() => database.cleanUp())

  test.each([
    ['', true],
    ['sslmode=disable', false],
    ['sslmode=disable&sslrootcert=system', false],
    ['ssl=false', false],
    ['sslmode=allow', false],
    ['sslmode=prefer', true],
    ['sslmode=prefer&sslrootcert=STRANGER', true],
    ['sslmode=require', true],
    ['sslmode=verify-ca&sslrootcert=OURS', true],
    ['sslmode=verify-full&sslrootcert=OURS', true],
  ])('with "%s", the server sees TLS: %s', async (query, expected) => {
    expect(await usesTls(query)).toBe(expected)
  })

  test.each([
    'sslmode=verify-full',
    'sslmode=verify-ca',
    'ssl=true',
    'sslrootcert=system',
    'sslrootcert=STRANGER',
    'sslmode=require&sslrootcert=STRANGER',
    'sslmode=verify-ca&sslrootcert=STRANGER',
  ])('with "%s", a certificate that nobody vouches for is refused', async (query) => {
    await expect(usesTls(query)).rejects.toThrow(/self.signed certificate/)
  })

  test('only verify-full holds the certificate to the name of the host', async () => {
    const place = { hostname: 'localhost' }
    expect(await usesTls('sslmode=verify-ca&sslrootcert=OURS', place)).toBe(true)
    await expect(usesTls('sslmode=verify-full&sslrootcert=OURS', place)).rejects.toThrow('does not match')
  })

  test('the variables count where the address is silent', async () => {
    vi.stubEnv('PGSSLMODE', 'disable')
    expect([await usesTls(), await usesTls('sslmode=require')]).toEqual([false, true])
    vi.stubEnv('PGSSLMODE', 'verify-full')
    vi.stubEnv('PGSSLROOTCERT', ours)
    expect(await usesTls()).toBe(true)
    await expect(usesTls('sslrootcert=STRANGER')).rejects.toThrow(/self.signed certificate/)
  })

  test('the root certificate is looked for where psql keeps it', async () => {
    const home = join(database.settings.home, 'user')
    mkdirSync(join(home, '.postgresql'), { recursive: true })
    copyFileSync(ours, join(home, '.postgresql', 'root.crt'))
    vi.stubEnv('HOME', home)
    expect(await usesTls('sslmode=verify-full')).toBe(true)
  })

  test('prefer and allow take the other way when the server turns the first away', async () => {
    const { password } = new URL(database.settings.databaseUrl!)
    for (const role of ['tls_only', 'plain_only']) {
      await ask(`drop role if exists ${role}`)
      await ask(`create role ${role} superuser login password '${password}'`)
    }
    expect(await usesTls('', { username: 'plain_only' })).toBe(false)
    expect(await usesTls('sslmode=allow', { username: 'tls_only' })).toBe(true)
    await expect(usesTls('sslmode=require', { username: 'plain_only' })).rejects.toThrow('pg_hba.conf')
    await expect(usesTls('sslmode=disable', { username: 'tls_only' })).rejects.toThrow('pg_hba.conf')
    await expect(usesTls('', { username: 'tls_only', password: 'wrong' })).rejects.toThrow('password')
  })

  test('a server without TLS is used by default, and refused under require', async ({ onTestFinished }) => {
    const { hostname, port } = new URL(database.settings.databaseUrl!)
    // It answers the request for TLS as a server with ssl=off does, and passes on the rest.
    const server = createServer((client) => {
      client.on('error', () => {})
      client.once('data', () => {
        client.write('N')
        client.pipe(connect(Number(port), hostname).on('error', () => {})).pipe(client)
      })
    })
    await once(server.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => void server.close())
    const place = { port: String((server.address() as AddressInfo).port) }
    expect(await usesTls('', place)).toBe(false)
    await expect(usesTls('sslmode=require', place)).rejects.toThrow('does not support SSL')
  })

  test('a mistyped mode or a missing file is named', async () => {
    await expect(usesTls('sslmode=requier')).rejects.toThrow(/must be one of .* It is "requier"/)
    await expect(usesTls('sslmode=verify-full&sslrootcert=gone.crt')).rejects.toThrow('gone.crt')
  })
})
