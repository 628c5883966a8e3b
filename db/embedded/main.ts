/** The embedded database's own process: one for each home, started by the first command that needs it. */
import { rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { serveClient } from './bridge'
import { openEngine } from './engine'
import { layoutOf } from './layout'
import { takeLock } from './lock'
import { createSession } from './session'

/** Long enough for the next command of a script to find the database still open. */
const LINGER_MS = 5_000

const layout = layoutOf(process.argv[2]!)
let clients = 0
let lingering: NodeJS.Timeout | undefined

const server = createServer(async (socket) => {
  socket.on('error', () => {})
  clients += 1
  clearTimeout(lingering)
  await serveClient(socket, await opening)
  clients -= 1
  stopIfUnused()
})

const locking = takeLock(layout.directory, server).then((lock) => lock ?? process.exit(0))
const opening = locking.then(async (lock) => {
  writeFileSync(layout.pid, `${process.pid}\n`)
  // Once its home is deleted, the same paths may belong to a new database: nothing more may be written.
  return createSession(await openEngine(layout.data), () => lock.isHeld() || process.exit(0))
})

async function stop(): Promise<void> {
  const { engine } = await (await opening).takeTurn()
  await engine.close()
  rmSync(layout.pid, { force: true })
  ;(await locking).release()
  process.exit(0)
}

function stopIfUnused(): void {
  if (clients === 0) lingering = setTimeout(stop, LINGER_MS)
}

process.once('SIGTERM', stop)
await opening
stopIfUnused()
