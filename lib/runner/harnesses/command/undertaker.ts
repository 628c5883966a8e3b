import { spawn } from 'node:child_process'
import type { Socket } from 'node:net'

/** Each line lists the groups that are alive. Its input closes when the runner ends, however that happens. */
const SCRIPT = `
let groups = []
require('node:readline')
  .createInterface({ input: process.stdin })
  .on('line', (line) => (groups = line.split(' ').filter(Boolean)))
  .on('close', () => {
    for (const group of groups) try { process.kill(-group, 'SIGKILL') } catch {}
  })`

const groups = new Set<number>()
let undertaker: Socket | null = null

function hireUndertaker(): Socket {
  const child = spawn(process.execPath, ['-e', SCRIPT], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: {} as NodeJS.ProcessEnv,
  })
  const dismiss = (): void => void (undertaker = null)
  child.on('error', dismiss).on('exit', dismiss).unref()
  return (child.stdin as Socket).on('error', dismiss).unref()
}

function tellUndertaker(): void {
  undertaker ??= hireUndertaker()
  undertaker.write(`${[...groups].join(' ')}\n`)
}

/** A runner that is killed can end nothing, so one process outlives it to end its groups. Returns the undoing. */
export function endGroupWithRunner(group: number): () => void {
  groups.add(group)
  tellUndertaker()
  return () => {
    if (groups.delete(group)) tellUndertaker()
  }
}
