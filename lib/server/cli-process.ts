import { execFile } from 'node:child_process'
import { TrialbookError } from '@/lib/domain/errors'
import { packagePath } from '@/lib/system/package-root'
import type { Settings } from '@/lib/system/settings'

/** Gives the command's standard output. In its own process, it neither stalls the pages nor can bring the server down. */
export function runCommand(
  { home, databaseUrl }: Settings,
  args: string[],
  options: { cwd?: string; signal?: AbortSignal },
): Promise<string> {
  const env = { ...process.env, TRIALBOOK_HOME: home, DATABASE_URL: databaseUrl ?? '' }
  const command = [packagePath('dist', 'cli.mjs'), ...args]
  return new Promise((resolve, reject) => {
    execFile(process.execPath, command, { ...options, env, maxBuffer: Infinity }, (error, stdout, stderr) => {
      if (!error) return resolve(stdout)
      const refusal = /^error: ([^]*)/m.exec(stderr)?.[1]
      reject(refusal ? new TrialbookError('invalid_input', refusal.trim()) : error)
    })
  })
}
