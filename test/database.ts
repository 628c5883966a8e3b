import { randomBytes } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdtemp, readFile, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import postgres from 'postgres'
import { layoutOf } from '@/db/embedded/layout'
import { connectToHolder } from '@/db/embedded/lock'
import type { Settings } from '@/lib/system/settings'

export interface TestDatabase {
  settings: Settings
  cleanUp(): Promise<void>
}

/** Ends a home's database process as a crash would, and waits until it has gone. */
export async function killEmbeddedDatabase(home: string): Promise<void> {
  const { directory, pid } = layoutOf(home)
  const socket = existsSync(pid) ? await connectToHolder(directory) : null
  if (!socket) return
  process.kill(Number(await readFile(pid, 'utf8')), 'SIGKILL')
  socket.resume()
  while (!socket.closed) await sleep(5)
}

/** A temporary home on the embedded database, wherever the other tests run. */
export async function createEmbeddedDatabase(parent = tmpdir()): Promise<TestDatabase> {
  const home = await mkdtemp(join(parent, 'trialbook-test-'))
  return {
    settings: { home, databaseUrl: null },
    async cleanUp() {
      await killEmbeddedDatabase(home)
      await rm(home, { recursive: true, force: true })
    },
  }
}

async function runOnServer(serverUrl: string, statement: string): Promise<void> {
  const sql = postgres(serverUrl, { max: 1 })
  await sql.unsafe(statement).finally(() => sql.end())
}

/** A temporary home, with a new database on the server that TRIALBOOK_TEST_POSTGRES_URL names, if it is set. */
export async function createTestDatabase(): Promise<TestDatabase> {
  const embedded = await createEmbeddedDatabase()
  const serverUrl = process.env.TRIALBOOK_TEST_POSTGRES_URL
  if (!serverUrl) return embedded

  const name = `trialbook_test_${randomBytes(6).toString('hex')}`
  await runOnServer(serverUrl, `create database ${name}`)
  return {
    settings: { ...embedded.settings, databaseUrl: new URL(`/${name}`, serverUrl).href },
    async cleanUp() {
      await runOnServer(serverUrl, `drop database ${name} with (force)`)
      await embedded.cleanUp()
    },
  }
}
