import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Settings } from './settings'

/** A new home keeps itself out of git. A folder that was already there is the user's, and is left as it is. */
export function makeHome(home: string): void {
  if (mkdirSync(home, { recursive: true }) !== undefined) writeFileSync(join(home, '.gitignore'), '*\n')
}

/** Completes "The Jobs are in …". It never quotes the database's address, which may hold a password. */
export function describeStorage({ home, databaseUrl }: Settings): string {
  return databaseUrl ? 'the database at DATABASE_URL' : home
}
