/** The embedded database's own process: one for each home, started by the first command that needs it. */
import { rmSync, writeFileSync } from 'node:fs'
import { createServer, type Socket } from 'node:net'
import { setFlagsFromString } from 'node:v8'
import { serveClient } from './bridge'
import { isDiskFull } from './disk'
import { onEngineCrash, openEngine } from './engine'
import { layoutOf } from './layout'
import { takeLock } from './lock'
import { maintain } from './maintenance'
import { DISK_FULL } from './protocol'
import { createSession, type Session } from './session'

/** Long enough for the next command of a script to find the database still open. */
const IDLE_MS = 5_000
const MAINTENANCE_INTERVAL_MS = 10_000

// By default V8 optimises much of PostgreSQL that runs only briefly, which nearly doubles the CPU time of a start.
setFlagsFromString('--wasm-tiering-budget=100000000')

const layout = layoutOf(process.argv[2]!)
const clients = new Set<Socket>()
let idleTimer: NodeJS.Timeout | undefined
let stopping = false

async function acceptClient(socket: Socket): Promise<void> {
  socket.on('error', () => {})
  // A client that connects during shutdown gets no answer, and starts a new process once this one exits.
  if (stopping) return
  clients.add(socket)
  clearTimeout(idleTimer)
  await serveClient(socket, await opening)
  clients.delete(socket)
  stopIfUnused()
}

// A process that loses the race for the lock has nothing to do.
const locking = takeLock(layout.directory, createServer(acceptClient)).then((lock) => lock ?? process.exit(0))

function crash(cause: unknown): never {
  console.error(`PostgreSQL has stopped: ${(cause as Error).message}`)
  if (isDiskFull(layout.directory)) for (const client of clients) client.write(DISK_FULL)
  process.exit(1)
}

async function open(): Promise<Session> {
  const lock = await locking
  writeFileSync(layout.pid, `${process.pid}\n`)
  const engine = await openEngine(layout.data)
  onEngineCrash(engine, crash)
  // Once its home is deleted, the same paths may belong to a new database: nothing more may be written.
  return createSession(engine, () => lock.isHeld() || process.exit(0))
}

async function stop(): Promise<void> {
  stopping = true
  const [lock, session] = await Promise.all([locking, opening])
  // A short command ends before the maintenance timer first fires.
  await maintain(session).catch(console.error)
  const { engine } = await session.acquire()
  await engine.close()
  rmSync(layout.pid, { force: true })
  lock.release()
  process.exit(0)
}

function stopIfUnused(): void {
  clearTimeout(idleTimer)
  if (clients.size === 0) idleTimer = setTimeout(stop, IDLE_MS)
}

const opening = open().catch(crash)
process.once('SIGTERM', stop)
const session = await opening
setInterval(() => maintain(session).catch(console.error), MAINTENANCE_INTERVAL_MS)
stopIfUnused()
