import { execFile } from 'node:child_process'
import { TrialbookError } from '@/lib/domain/errors'
import { packagePath } from '@/lib/system/package-root'
import type { Settings } from '@/lib/system/settings'

/** Gives the command's standard output. In its own process, it neither stalls the pages nor can bring the server down. */
export function runCommand(
  { home, databaseUrl, blobs }: Settings,
  args: string[],
  options: { cwd?: string; signal?: AbortSignal },
): Promise<string> {
  // It reads no `.env`, since an upload could be named so.
  const own = { TRIALBOOK_HOME: home, TRIALBOOK_DATABASE_URL: databaseUrl ?? '', TRIALBOOK_ENV_FILE: '' }
  const env = { ...process.env, ...own }
  // The command may start in another directory.
  if (typeof blobs === 'string') Object.assign(env, { TRIALBOOK_BLOBS: blobs })
  const command = [packagePath('dist', 'cli.mjs'), ...args]
  return new Promise((resolve, reject) => {
    execFile(process.execPath, command, { ...options, env, maxBuffer: Infinity }, (error, stdout, stderr) => {
      if (!error) return resolve(stdout)
      const refusal = /^error: ([^]*)/m.exec(stderr)?.[1]
      reject(refusal ? new TrialbookError('invalid_input', refusal.trim()) : error)
    })
  })
}
