import { statfsSync } from 'node:fs'

/** PostgreSQL cannot go on without room for another 16 MB file of its write-ahead log. */
const LEAST_FREE_BYTES = 20 * 1024 * 1024

/** Asked once the database has failed, since on a full disk it cannot even log why. */
export function isDiskFull(directory: string): boolean {
  const { bavail, bsize } = statfsSync(directory)
  return bavail * bsize < LEAST_FREE_BYTES
}
