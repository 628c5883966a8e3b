import { type ChildProcess, fork } from 'node:child_process'
import { once } from 'node:events'
import { variablesForEvals } from '@/lib/system/node-env'
import { packagePath } from '@/lib/system/package-root'
import { repeat } from '@/lib/system/repeat'
import type { Settings } from '@/lib/system/settings'

const RESTART_MS = 2_000

interface OwnWorkerOptions {
  evals?: string
  /** For a person alone, whose terminal gets only what went wrong. */
  quiet: boolean
  onWarning(message: string): void
}

/** Keeps a worker running in a child process, which leaves when its channel to this one closes. Returns what ends it. */
export function keepOwnWorker(
  { home, databaseUrl }: Settings,
  { evals, quiet, onWarning }: OwnWorkerOptions,
): () => Promise<void> {
  let child: ChildProcess | undefined
  let isWanted = true
  async function run(): Promise<void> {
    child = fork(
      packagePath('dist', 'cli.mjs'),
      ['worker', ...(evals ? ['--evals', evals] : []), ...(quiet ? ['--quiet'] : [])],
      {
        env: { ...variablesForEvals(), TRIALBOOK_HOME: home, TRIALBOOK_DATABASE_URL: databaseUrl ?? '' },
        stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
        execArgv: [],
      },
    )
    const [status, signal] = await once(child, 'exit')
    if (isWanted)
      onWarning(`The server's worker ended with ${signal ?? `status ${status}`}. Another is starting.`)
  }
  const end = repeat(RESTART_MS, run, (error) => onWarning(`The server's worker cannot start: ${error}`))
  return () => {
    isWanted = false
    if (child?.connected) child.disconnect()
    return end()
  }
}
