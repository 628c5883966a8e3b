import { createWriteStream } from 'node:fs'
import { readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import type { ArtifactContent } from '@/lib/domain/trial/artifact'
import type { BucketSettings } from '@/lib/system/bucket-settings'
import { createScratch, removeScratch } from '@/lib/system/scratch'
import { blobOfBytes, type BlobStore, copyAndHash, pathOfBlob, type StoredBlob } from '../blobs'
import { Bucket } from './bucket'

/** Anything larger passes through a file. */
export const MAX_BYTES_IN_MEMORY = 4_000_000
/** A downloaded file is needed until its step is recorded. Nothing reports that, so it is kept for a generous time. */
const DOWNLOAD_LIFE_MS = 30 * 60_000

/** Fails at once, and says why, if the bucket cannot be listed. `home` lends room for temporary files. */
export async function openBucketBlobs(settings: BucketSettings, home: string): Promise<BlobStore> {
  const bucket = new Bucket(settings)
  const keyOf = (sha256: string): string => settings.prefix + pathOfBlob(sha256)
  async function succeeds(...request: Parameters<Bucket['send']>): Promise<boolean> {
    const reply = await bucket.send(...request)
    await reply?.body.dump()
    return reply !== null
  }
  const has = (sha256: string): Promise<boolean> => succeeds('HEAD', keyOf(sha256))

  async function putBytes(content: Uint8Array): Promise<StoredBlob> {
    const blob = blobOfBytes(content)
    await succeeds('PUT', keyOf(blob.sha256), { ...blob, content })
    return blob
  }

  async function putFile(original: string): Promise<StoredBlob> {
    if ((await stat(original)).size <= MAX_BYTES_IN_MEMORY) return putBytes(await readFile(original))
    const scratch = createScratch(home)
    try {
      const file = join(scratch, 'blob')
      const blob = await copyAndHash(original, file)
      if (!(await has(blob.sha256))) await succeeds('PUT', keyOf(blob.sha256), { ...blob, content: { file } })
      return blob
    } finally {
      removeScratch(scratch)
    }
  }

  async function contentOf(sha256: string): Promise<ArtifactContent | null> {
    const reply = await bucket.send('GET', keyOf(sha256))
    if (!reply) return null
    if (Number(reply.headers['content-length']) <= MAX_BYTES_IN_MEMORY) return buffer(reply.body)
    const scratch = createScratch(home)
    setTimeout(removeScratch, DOWNLOAD_LIFE_MS, scratch).unref()
    const file = join(scratch, 'blob')
    await pipeline(reply.body, createWriteStream(file))
    return { file }
  }

  await succeeds('GET', `?list-type=2&max-keys=1&prefix=${encodeURIComponent(settings.prefix)}`)
  return {
    has,
    contentOf,
    locate: (sha256) => `s3://${settings.name}/${keyOf(sha256)}`,
    read: async (sha256) => (await bucket.send('GET', keyOf(sha256)))?.body ?? null,
    remove: async (sha256) => void (await succeeds('DELETE', keyOf(sha256))),
    put(content) {
      if (typeof content === 'string') return putBytes(Buffer.from(content))
      return 'file' in content ? putFile(content.file) : putBytes(content)
    },
  }
}
