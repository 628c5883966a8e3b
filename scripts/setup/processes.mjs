import { existsSync, mkdirSync, readdirSync, readFileSync, readlinkSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { inCheckout, log } from './shell.mjs'

/** A link whose target is the holder's process id, so that one atomic call both takes and signs it. */
const LOCK = inCheckout('.setup', 'lock')
/** Written by lib/server/pages.ts: a file for each server, named by its process id and holding its address. */
const SERVERS = inCheckout('.setup', 'servers')
const POLL_MS = 200

/** @type {(pid: string) => boolean} */
function isAlive(pid) {
  try {
    return process.kill(Number(pid), 0)
  } catch {
    return false
  }
}

/** @type {() => string | null} */
export function findLiveServer() {
  const pid = existsSync(SERVERS) ? readdirSync(SERVERS).find(isAlive) : undefined
  return pid ? readFileSync(join(SERVERS, pid), 'utf8') : null
}

/** @type {() => boolean} */
function tryLock() {
  try {
    symlinkSync(String(process.pid), LOCK)
    return true
  } catch (error) {
    if (error.code !== 'EEXIST') throw error
    return false
  }
}

/** @type {() => void} */
function clearDeadLock() {
  try {
    const holder = readlinkSync(LOCK)
    if (holder === String(process.pid) || !isAlive(holder)) rmSync(LOCK)
  } catch (error) {
    if (error.code !== 'ENOENT') throw error
  }
}

/** @type {(action: () => void) => Promise<void>} */
export async function withLock(action) {
  mkdirSync(SERVERS, { recursive: true })
  clearDeadLock()
  if (!tryLock()) {
    log(`Waiting for another set-up, which holds ${LOCK}…`)
    do {
      await sleep(POLL_MS)
      clearDeadLock()
    } while (!tryLock())
  }
  try {
    action()
  } finally {
    rmSync(LOCK, { force: true })
  }
}
