import { once } from 'node:events'
import { mkdtemp, rm, symlink } from 'node:fs/promises'
import { connect, type Socket } from 'node:net'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'

/** macOS allows 103 bytes and Linux 107. Node silently truncates a longer path. */
const MAX_SOCKET_PATH_BYTES = 100
const NOBODY_LISTENS = ['ECONNREFUSED', 'ENOENT', 'ENOTSOCK', 'ECONNRESET']

/** Reaches a socket in a deep folder through a short-lived link in a private temporary one. */
export async function withShortPath<Result>(
  path: string,
  action: (shortPath: string) => Promise<Result>,
): Promise<Result> {
  if (Buffer.byteLength(path) <= MAX_SOCKET_PATH_BYTES) return action(path)
  const shortcut = await mkdtemp(join(tmpdir(), 'trialbook-'))
  try {
    await symlink(dirname(path), join(shortcut, 'to'))
    return await action(join(shortcut, 'to', basename(path)))
  } finally {
    await rm(shortcut, { recursive: true })
  }
}

/** Null when no living process listens there. */
export async function connectIfListening(path: string): Promise<Socket | null> {
  try {
    return await withShortPath(path, async (shortPath) => {
      // An error also closes the socket, and that is how its user learns of it.
      const socket = connect(shortPath).on('error', () => {})
      await once(socket, 'connect')
      return socket
    })
  } catch (error) {
    if (NOBODY_LISTENS.includes((error as NodeJS.ErrnoException).code ?? '')) return null
    throw error
  }
}
