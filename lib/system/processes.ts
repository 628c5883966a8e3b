import { hostname } from 'node:os'
import type { RunnerProcess } from '@/lib/domain/recorder'

export function currentProcess(): RunnerProcess {
  return { host: hostname(), pid: process.pid }
}

export function isProcessAlive(pid: number): boolean {
  try {
    process.kill(pid, 0)
    return true
  } catch (error) {
    // Another user's process refuses the signal, but it exists.
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}

/** A process on another machine cannot be checked, so it counts as alive. */
export function isRunnerGone(runner: RunnerProcess | null): boolean {
  return runner !== null && runner.host === hostname() && !isProcessAlive(runner.pid)
}
