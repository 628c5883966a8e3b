import { accessSync, constants, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { TrialbookError } from '@/lib/domain/errors'
import type { Settings } from './settings'

const UNWRITABLE = ['EACCES', 'EPERM', 'EROFS', 'ENOTDIR', 'EEXIST']

/** A new home keeps itself out of git. A folder that was already there is the user's, and is left as it is. */
export function makeHome(home: string): void {
  try {
    if (mkdirSync(home, { recursive: true }) !== undefined) writeFileSync(join(home, '.gitignore'), '*\n')
    accessSync(home, constants.W_OK)
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException
    if (!UNWRITABLE.includes(code)) throw error
    const advice = 'Work from another folder, or set TRIALBOOK_HOME.'
    throw new TrialbookError(
      'unavailable',
      `Trialbook keeps its data in ${home}, and cannot write there (${code}). ${advice}`,
    )
  }
}

/** Completes "The Jobs are in …". It never quotes the database's address, which may hold a password. */
export function describeStorage({ home, databaseUrl }: Settings): string {
  return databaseUrl ? 'the database at DATABASE_URL' : home
}
