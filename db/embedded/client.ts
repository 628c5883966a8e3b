import { type ChildProcess, spawn } from 'node:child_process'
import { closeSync, existsSync, mkdirSync, openSync, readFileSync } from 'node:fs'
import type { Socket } from 'node:net'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Options } from 'postgres'
import { TrialbookError } from '@/lib/domain/errors'
import { makeHome } from '@/lib/system/home'
import { packagePath } from '@/lib/system/package-root'
import { isDiskFull } from './disk'
import { type Layout, layoutOf, POSTGRES_VERSION } from './layout'
import { connectToHolder } from './lock'
import { REFUSAL, SSL_REQUEST } from './protocol'

const POLL_MS = 20
/** Covers a first start on a busy machine, and waiting behind another client's long transaction. */
const CONNECT_TIMEOUT_SECONDS = 120

function checkVersion({ data }: Layout): void {
  const file = join(data, 'PG_VERSION')
  const version = existsSync(file) ? readFileSync(file, 'utf8').trim() : POSTGRES_VERSION
  if (version === POSTGRES_VERSION) return
  throw new TrialbookError(
    'unavailable',
    `The embedded database in ${data} was written by PostgreSQL ${version}, and this Trialbook holds ` +
      `PostgreSQL ${POSTGRES_VERSION}. It has been left as it is: open it with the Trialbook that wrote it, ` +
      'or set TRIALBOOK_HOME to another folder.',
  )
}

function startProcess(home: string): ChildProcess {
  const log = openSync(layoutOf(home).log, 'a')
  const child = spawn(process.execPath, [packagePath('dist', 'embedded-database.mjs'), home], {
    detached: true,
    stdio: ['ignore', log, log],
  })
  closeSync(log)
  child.unref()
  return child
}

function failedStart({ directory, log }: Layout): TrialbookError {
  const message = isDiskFull(directory)
    ? `The disk is full, so the embedded database in ${directory} cannot start. Free some space.`
    : `The embedded database could not start: see ${log}`
  return new TrialbookError('unavailable', message)
}

/** A process that is opening answers once it is ready. One that is closing or crashing hangs up instead. */
function answers(socket: Socket): Promise<boolean> {
  return new Promise((resolve) => {
    if (socket.destroyed) return resolve(false)
    socket.once('data', (reply) => resolve(String(reply) === REFUSAL)).once('close', () => resolve(false))
    socket.write(SSL_REQUEST)
  })
}

/** Connects to the home's database process, and starts one whenever there is none. */
async function openSocket(home: string): Promise<Socket> {
  const layout = layoutOf(home)
  makeHome(home)
  mkdirSync(layout.directory, { recursive: true, mode: 0o700 })
  let child: ChildProcess | undefined
  for (;;) {
    const socket = await connectToHolder(layout.directory)
    if (socket && (await answers(socket))) return socket
    if (child?.exitCode || child?.signalCode) throw failedStart(layout)
    // A process that lost the race for the lock exits with 0, and the winner may since have gone too.
    if (!socket && child?.exitCode !== null) {
      checkVersion(layout)
      child = startProcess(home)
    }
    await sleep(POLL_MS)
  }
}

/** Spells out what postgres.js would otherwise take from PG… variables that are meant for another server. */
export function embeddedOptions(home: string): Options<Record<string, never>> {
  return {
    // The driver takes a Node socket, though its type for `end` misses Node's overloads.
    socket: () => openSocket(home) as Promise<never>,
    host: 'embedded',
    username: 'postgres',
    database: 'postgres',
    ssl: false,
    max: 1,
    connect_timeout: CONNECT_TIMEOUT_SECONDS,
  }
}
