/**
 * The lock on a data directory is the socket that serves it. Its holder is alive exactly while the socket
 * accepts connections, so neither a crash nor a reused process id can leave it stuck. Sockets are numbered:
 * the highest holds the lock, and is taken over by creating the next, which only one process can do.
 */
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { linkSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import type { Server, Socket } from 'node:net'
import { join } from 'node:path'
import { connectIfListening, withShortPath } from './sockets'

interface Lock {
  /** False once the home has been deleted or replaced. */
  isHeld(): boolean
  release(): void
}

function socketPath(directory: string, generation: number): string {
  return join(directory, `${generation}.sock`)
}

function listGenerations(directory: string): number[] {
  return readdirSync(directory)
    .filter((name) => /^\d+\.sock$/.test(name))
    .map((name) => Number.parseInt(name))
}

function latestGeneration(directory: string): number {
  return Math.max(0, ...listGenerations(directory))
}

export function connectToHolder(directory: string): Promise<Socket | null> {
  return connectIfListening(socketPath(directory, latestGeneration(directory)))
}

/** Gives a listening socket the next number, and returns its new path. Null when another process has the lock. */
async function claimNextGeneration(directory: string, candidate: string): Promise<string | null> {
  const latest = latestGeneration(directory)
  const holder = await connectIfListening(socketPath(directory, latest))
  holder?.destroy()
  if (holder) return null

  const path = socketPath(directory, latest + 1)
  try {
    linkSync(candidate, path)
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return null
    throw error
  }
  // After a long pause, the number may have been free only because a later holder cleared it away.
  if (latestGeneration(directory) !== latest + 1) return null
  for (const generation of listGenerations(directory)) {
    if (generation <= latest) rmSync(socketPath(directory, generation), { force: true })
  }
  return path
}

/** Makes `server` the directory's one listener. Null when a living process already is. */
export async function takeLock(directory: string, server: Server): Promise<Lock | null> {
  const candidate = join(directory, `${randomBytes(4).toString('hex')}.new`)
  await withShortPath(candidate, (shortPath) => once(server.listen(shortPath), 'listening'))
  const { ino } = statSync(candidate)
  const path = await claimNextGeneration(directory, candidate).finally(() => rmSync(candidate))
  if (path === null) return null
  return {
    isHeld: () => statSync(path, { throwIfNoEntry: false })?.ino === ino,
    release() {
      // The number must stay taken, and an empty file, unlike a socket, can be copied with the home.
      writeFileSync(candidate, '')
      renameSync(candidate, path)
    },
  }
}
