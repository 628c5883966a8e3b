import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { makeHome } from './home'
import { isProcessAlive } from './processes'

export const DEFAULT_PORT = 3000

/** Holds a file for each server of the home, named by its process id. */
function serversDirectory(home: string): string {
  return join(home, 'servers')
}

/** Lets other commands link to this process's pages, for as long as it lives. */
export function announceServer(home: string, url: string): void {
  const file = join(serversDirectory(home), String(process.pid))
  makeHome(home)
  mkdirSync(serversDirectory(home), { recursive: true })
  writeFileSync(file, url)
  process.once('exit', () => rmSync(file, { force: true }))
}

export function findServer(home: string): string | null {
  const directory = serversDirectory(home)
  const pid =
    existsSync(directory) &&
    readdirSync(directory).find((name) => /^\d+$/.test(name) && isProcessAlive(Number(name)))
  return pid ? readFileSync(join(directory, pid), 'utf8') : null
}
