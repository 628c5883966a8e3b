import { createHash, randomUUID } from 'node:crypto'
import { createReadStream, existsSync } from 'node:fs'
import { copyFile, mkdir, open, rename, rm, stat, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { Readable } from 'node:stream'
import type { Artifact, ArtifactContent } from '@/lib/domain/artifact'
import { digestOfBytes, digestOfHash, hexOfDigest } from '@/lib/domain/hash'

export type StoredBlob = Pick<Artifact, 'sha256' | 'size'>

/** Immutable bytes, addressed by their SHA-256. */
export interface BlobStore {
  put(content: ArtifactContent): Promise<StoredBlob>
  /** Null when the blob is gone. */
  read(sha256: string): Promise<Readable | null>
  has(sha256: string): Promise<boolean>
  remove(sha256: string): Promise<void>
  /** Where a person can find the bytes. */
  locate(sha256: string): string
}

export async function digestOfStream(stream: Readable): Promise<string> {
  const hash = createHash('sha256')
  for await (const chunk of stream) hash.update(chunk)
  return digestOfHash(hash)
}

export function directoryBlobs(root: string): BlobStore {
  function locate(sha256: string): string {
    const hex = hexOfDigest(sha256)
    return join(root, hex.slice(0, 2), hex)
  }

  /** Bytes arrive under a passing name and are then renamed, so a blob is whole or absent. */
  async function stage(write: (path: string) => Promise<StoredBlob>): Promise<StoredBlob> {
    const staged = join(/* turbopackIgnore: true */ root, `.${randomUUID()}`)
    await mkdir(root, { recursive: true })
    try {
      const blob = await write(staged)
      await mkdir(dirname(locate(blob.sha256)), { recursive: true })
      await rename(staged, locate(blob.sha256))
      return blob
    } catch (error) {
      await rm(staged, { force: true })
      throw error
    }
  }

  async function putBytes(bytes: string | Uint8Array): Promise<StoredBlob> {
    const blob = { sha256: digestOfBytes(bytes), size: Buffer.byteLength(bytes) }
    if (existsSync(locate(blob.sha256))) return blob
    return stage(async (path) => {
      await writeFile(path, bytes)
      return blob
    })
  }

  /** The copy is what gets hashed, because the original may still be changing. */
  function putFile(file: string): Promise<StoredBlob> {
    return stage(async (path) => {
      await copyFile(file, path)
      return { sha256: await digestOfStream(createReadStream(path)), size: (await stat(path)).size }
    })
  }

  return {
    locate,
    has: async (sha256) => existsSync(locate(sha256)),
    remove: (sha256) => rm(locate(sha256), { force: true }),
    put: (content) =>
      typeof content === 'object' && 'file' in content ? putFile(content.file) : putBytes(content),
    read: async (sha256) =>
      existsSync(locate(sha256)) ? (await open(locate(sha256))).createReadStream() : null,
  }
}
