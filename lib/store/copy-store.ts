import { copyDatabase, lockAndFindFilledTables } from '@/db/copy'
import { artifacts, smallBlobs } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { holdingBlob } from './small-blobs'
import type { Store } from './store'

export interface CopyReport {
  rows: number
  /** Those that the target lacked. */
  blobs: number
  /** Recorded as artifacts, and found in neither blob store. */
  missing_blobs: number
}

async function copyBlobs(source: Store, target: Store): Promise<Omit<CopyReport, 'rows'>> {
  const counts = { blobs: 0, missing_blobs: 0 }
  const outsideDatabase = target.db
    .select({ sha256: holdingBlob })
    .from(artifacts)
    .except(target.db.select({ sha256: smallBlobs.sha256 }).from(smallBlobs))
  for (const { sha256 } of await outsideDatabase) {
    if (await target.blobs.has(sha256)) continue
    const content = await source.blobs.contentOf(sha256)
    if (content !== null) await target.blobs.put(content)
    counts[content === null ? 'missing_blobs' : 'blobs'] += 1
  }
  return counts
}

/** Copies every project. The target's database gets all of it or nothing, and the source is left as it is. */
export function copyStore(source: Store, target: Store): Promise<CopyReport> {
  return target.db.transaction(async (db) => {
    const filled = await lockAndFindFilledTables(db)
    if (filled.length > 0) {
      throw new TrialbookError(
        'conflict',
        `The target database already holds data, in ${filled.join(', ')}. Nothing was copied. ` +
          'Create a new database, and move into it before any server starts on it.',
      )
    }
    const rows = await copyDatabase(source.db, db)
    return { rows, ...(await copyBlobs(source, { ...target, db })) }
  })
}
