import type { Database } from '@/db/database'
import { artifacts, smallBlobs } from '@/db/schema'
import { packTexts } from '../small-blobs'
import { findUsedBlobs } from '../unused-blobs'
import { insertNew } from './bulk'
import type { StagedArtifact } from './staged-step'

export async function writeArtifacts(tx: Database, staged: readonly StagedArtifact[]): Promise<void> {
  const texts = new Map<string, Uint8Array>()
  for (const { sha256, smallText } of staged) if (smallText) texts.set(sha256, smallText)
  const { blobs, placeOf } = packTexts(texts)
  const rows = staged.map((artifact) => ({ ...artifact, ...placeOf(artifact.sha256) }))
  // First, since their lock keeps a deletion from taking a blob that is found to be there.
  await insertNew(tx, artifacts, rows)
  if (blobs.length === 0) return
  // An artifact that was stored before stays in its own pack, and nothing would ever remove a new one that none is in.
  const used = await findUsedBlobs(
    tx,
    blobs.map(({ sha256 }) => sha256),
  )
  await insertNew(
    tx,
    smallBlobs,
    blobs.filter(({ sha256 }) => used.has(sha256)),
  )
}
