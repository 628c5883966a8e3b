import { inArray, sql } from 'drizzle-orm'
import { artifacts, trials } from '@/db/schema'
import type { Store } from '../store'
import { removeUnusedBlobs } from '../unused-blobs'
import type { StoredTrial } from './trial-row'

/** Few enough that others soon have the database again. */
export const TRIALS_DELETED_AT_ONCE = 500

/**
 * With their records, grades, labels and the blobs that only they use. Call it in a transaction, so that a deletion
 * which is cut off still knows of those blobs.
 */
export async function deleteTrials(store: Store, ids: string[]): Promise<StoredTrial[]> {
  const { db: tx } = store
  // Two deletions that each held a part of this lock would wait for each other.
  await tx.execute(sql`lock table ${artifacts} in share row exclusive mode`)
  const used = await tx
    .delete(artifacts)
    .where(inArray(artifacts.trial_id, ids))
    .returning({ sha256: artifacts.sha256, packed_in: artifacts.packed_in })
  const deleted = await tx.delete(trials).where(inArray(trials.id, ids)).returning()
  const digests = used.flatMap(({ sha256, packed_in }) => (packed_in ? [sha256, packed_in] : [sha256]))
  await removeUnusedBlobs(store, [...new Set(digests)])
  return deleted
}
