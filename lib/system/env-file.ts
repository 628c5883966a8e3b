import { readFileSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { parse } from 'dotenv'
import { messageOf, TrialbookError } from '@/lib/domain/errors'

type Variables = Record<string, string>

/** Trialbook's own settings, the providers' and the proxy's. */
const FOR_TRIALBOOK = /^(TRIALBOOK_.*|.*_(API_KEY|BASE_URL)|AZURE_OPENAI_ENDPOINT|(https?|no)_proxy)$/i
const ENV_FILE_NAME = /^\.env(\.(?![cm]?[jt]s$).+)?$/

function pathOfEnvFile(folder = '.'): string | null {
  const name = process.env.TRIALBOOK_ENV_FILE ?? '.env'
  return name ? resolve(folder, name) : null
}

export function isEnvFile(path: string): boolean {
  return ENV_FILE_NAME.test(basename(path)) || path === pathOfEnvFile()
}

/** The variables in a working directory's `.env`, or in the file that TRIALBOOK_ENV_FILE names. */
export function readEnvFile(folder?: string): Variables {
  const path = pathOfEnvFile(folder)
  try {
    return path ? parse(readFileSync(path)) : {}
  } catch (error) {
    // A folder of that name is usually a Python environment.
    const isAbsent = ['ENOENT', 'EISDIR'].includes((error as NodeJS.ErrnoException).code ?? '')
    if (isAbsent && !process.env.TRIALBOOK_ENV_FILE) return {}
    const advice = 'Set TRIALBOOK_ENV_FILE to another file, or to nothing to read none.'
    throw new TrialbookError('usage', `Cannot read ${path}: ${messageOf(error)}. ${advice}`)
  }
}

/**
 * Takes from the file only what is meant for Trialbook. The rest may belong to the user's own app, whose DATABASE_URL
 * must not get our tables, nor its PORT our server. Real variables win.
 */
export function loadOwnVariables(): void {
  const variables = readEnvFile()
  for (const [name, value] of Object.entries(variables)) {
    const isOurs = name.startsWith('AWS_') ? variables.TRIALBOOK_BLOBS : FOR_TRIALBOOK.test(name)
    if (isOurs && value && name !== 'TRIALBOOK_ENV_FILE') process.env[name] ??= value
  }
}

/** For a process that runs an eval's code, which may be that app. Gives all that the file holds. */
export function loadAllVariables(): Variables {
  loadOwnVariables()
  const variables = readEnvFile()
  // Settles which database is ours, before the app's could be taken for it.
  if ('DATABASE_URL' in variables) process.env.TRIALBOOK_DATABASE_URL ??= process.env.DATABASE_URL ?? ''
  for (const [name, value] of Object.entries(variables))
    if (!name.startsWith('TRIALBOOK_')) process.env[name] ??= value
  return variables
}
