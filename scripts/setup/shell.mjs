import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const ROOT = fileURLToPath(new URL('../..', import.meta.url))
const STANDARD_ERROR = 2

/** @typedef {{ isDone(): boolean, run(): void }} Step */

export class SetupError extends Error {}

/** @type {(...parts: string[]) => string} */
export function inCheckout(...parts) {
  return join(ROOT, ...parts)
}

/** @type {(message: string) => void} */
export function log(message) {
  process.stderr.write(`${message}\n`)
}

/** @type {(command: string, args: string[], environment?: Record<string, string>) => void} */
export function run(command, args, environment = {}) {
  const { status, error } = spawnSync(command, args, {
    cwd: ROOT,
    env: { ...process.env, ...environment },
    stdio: ['ignore', STANDARD_ERROR, STANDARD_ERROR],
  })
  if (status !== 0)
    throw new SetupError(`\`${[command, ...args].join(' ')}\` failed. ${error?.message ?? ''}`)
}

/** @type {(name: string, args: string[], environment?: Record<string, string>) => void} */
export function runTool(name, args, environment) {
  run(inCheckout('node_modules', '.bin', name), args, environment)
}
