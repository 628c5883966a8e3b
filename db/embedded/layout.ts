import { join } from 'node:path'
import { packagePath } from '@/lib/system/package-root'

/** The PostgreSQL inside the pinned PGlite. It cannot open the files of another major version. */
export const POSTGRES_VERSION = '19'

export interface Layout {
  /** Private to its owner, because the socket in it asks for no password. */
  directory: string
  /** PostgreSQL's data directory. */
  data: string
  /** Why the database process failed, if it did. */
  log: string
  /** For a person who wants to stop the process. The lock does not rest on it. */
  pid: string
}

export function layoutOf(home: string): Layout {
  const directory = join(home, 'database')
  return {
    directory,
    data: join(directory, 'data'),
    log: join(directory, 'log.txt'),
    pid: join(directory, 'pid'),
  }
}

/** An archive of an empty data directory. */
export function blankDatabasePath(): string {
  return packagePath('dist', `blank-postgres-${POSTGRES_VERSION}.zip`)
}
