import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { currentProcess, isRunnerGone } from './processes'

export function removeScratch(directory: string): void {
  rmSync(directory, { recursive: true, force: true })
}

/** A temporary folder in the home. It is named for its process, so that one left by a kill goes with the next call. */
export function createScratch(home: string): string {
  const root = join(home, 'tmp')
  mkdirSync(root, { recursive: true })
  for (const name of readdirSync(root)) {
    const [, pid, host] = /^(\d+)@(.*)@/.exec(name) ?? []
    if (host && isRunnerGone({ host, pid: Number(pid) })) removeScratch(join(root, name))
  }
  const { pid, host } = currentProcess()
  return realpathSync(mkdtempSync(join(root, `${pid}@${host}@`)))
}
