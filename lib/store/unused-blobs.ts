import { eq, inArray, sql } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { artifacts, importedBlobs, smallBlobs } from '@/db/schema'
import { currentProcess, isRunnerGone } from '@/lib/system/processes'
import { inChunks } from './recorder/bulk'
import { isAmongIds } from './search'
import type { Store } from './store'

/** An import on another machine cannot be seen to have died, so it is given this long. */
const LONGEST_IMPORT_MS = 24 * 60 * 60_000

/** Those that an artifact has for its own, or is packed in. */
export async function findUsedBlobs(db: Database, digests: string[]): Promise<Set<string | null>> {
  const { sha256, packed_in } = artifacts
  const rows = await db
    .select({ digest: packed_in })
    .from(artifacts)
    .where(isAmongIds(packed_in, digests))
    .union(db.select({ digest: sha256 }).from(artifacts).where(isAmongIds(sha256, digests)))
  return new Set(rows.map(({ digest }) => digest))
}

export async function removeUnusedBlobs({ db, blobs }: Store, digests: string[]): Promise<void> {
  for (const chunk of inChunks(digests)) {
    await db.transaction(async (tx) => {
      // A recorder that is about to use one of these waits here, and afterwards puts it back.
      await tx.execute(sql`lock table ${artifacts} in share mode`)
      const used = await findUsedBlobs(tx, chunk)
      const unused = chunk.filter((digest) => !used.has(digest))
      await tx.delete(smallBlobs).where(inArray(smallBlobs.sha256, unused))
      await Promise.all(unused.map(blobs.remove))
    })
  }
}

async function collect(store: Store, ids: readonly number[]): Promise<void> {
  for (const id of ids) {
    const [row] = await store.db.select().from(importedBlobs).where(eq(importedBlobs.id, id))
    await removeUnusedBlobs(store, row?.digests ?? [])
    await store.db.delete(importedBlobs).where(eq(importedBlobs.id, id))
  }
}

/** Only what this database's imports stored is looked at, since another database may share the blob store. */
export async function collectBlobsOfKilledImports(store: Store): Promise<void> {
  const { id, importer, stored_at } = importedBlobs
  const rows = await store.db.select({ id, importer, stored_at }).from(importedBlobs)
  const left = rows.filter(
    (row) => isRunnerGone(row.importer) || Date.now() - Date.parse(row.stored_at) > LONGEST_IMPORT_MS,
  )
  await collect(
    store,
    left.map((row) => row.id),
  )
}

/** `work` tells `note` of each blob before it stores it, so that none is left behind if it fails or is killed. */
export async function notingBlobs(
  store: Store,
  work: (note: (digests: string[]) => Promise<void>) => Promise<void>,
): Promise<void> {
  const ids: number[] = []
  async function note(digests: string[]): Promise<void> {
    const row = { importer: currentProcess(), stored_at: new Date().toISOString(), digests }
    const [noted] = await store.db.insert(importedBlobs).values(row).returning({ id: importedBlobs.id })
    ids.push(noted!.id)
  }
  await work(note).catch(async (error: unknown) => {
    // Where the database is what failed, a later collection does it.
    await collect(store, ids).catch(() => {})
    throw error
  })
  if (ids.length > 0) await store.db.delete(importedBlobs).where(inArray(importedBlobs.id, ids))
}
