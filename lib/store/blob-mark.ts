import { TrialbookError } from '@/lib/domain/errors'
import { blobOfBytes, type BlobStore } from './blobs'

const MARK = 'A Trialbook server reads its artifacts from here.\n'

export async function markBlobs(blobs: BlobStore): Promise<void> {
  await blobs.put(MARK)
}

/** A worker with blobs of its own would store artifacts that no server can read. */
export async function requireMarkedBlobs(blobs: BlobStore): Promise<void> {
  if (await blobs.has(blobOfBytes(MARK).sha256)) return
  const advice = 'Give both the same TRIALBOOK_BLOBS: a bucket, or a directory that they share.'
  throw new TrialbookError('conflict', `It does not keep its blobs where the server does. ${advice}`)
}
