import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { packagePath } from '@/lib/system/package-root'

export interface Postgres {
  url: string
  stop(): Promise<void>
}

/** The server lasts as long as the command's input is open, so it also stops if this process is killed. */
export async function startPostgres(folder: string): Promise<Postgres> {
  const tellAndWait = 'echo "$TRIALBOOK_TEST_POSTGRES_URL"; cat'
  const script = spawn(
    packagePath('scripts', 'with-postgres.sh'),
    ['--keep', folder, 'sh', '-c', tellAndWait],
    {
      stdio: ['pipe', 'pipe', 'inherit'],
    },
  )
  const ended = once(script, 'exit')
  async function stop(): Promise<void> {
    script.stdin.end()
    await ended
  }
  for await (const line of createInterface(script.stdout))
    if (line.startsWith('postgres://')) return { url: line, stop }
  throw new Error(`PostgreSQL did not start in ${folder}.`)
}
