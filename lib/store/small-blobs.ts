import { isUtf8 } from 'node:buffer'
import { Readable } from 'node:stream'
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib'
import { eq } from 'drizzle-orm'
import { smallBlobs } from '@/db/schema'
import { type ArtifactContent, isFile } from '@/lib/domain/trial/artifact'
import type { Store } from './store'

const MAX_BYTES = 1_000_000
/** Compressing less gains too little to pay for starting the compressor. */
const MIN_COMPRESSED_BYTES = 500
/** Transcripts shrink nearly fourfold at this. Higher ones gain a tenth for three times the work. */
const QUICKLY = { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } }

export type SmallBlob = Omit<typeof smallBlobs.$inferSelect, 'sha256'>

/** Null for what is too large for the database, or is no text. */
export function toSmallBlob(content: ArtifactContent): SmallBlob | null {
  if (isFile(content) || content.length > MAX_BYTES) return null
  const bytes = Buffer.from(content)
  if (!isUtf8(bytes)) return null
  const is_compressed = bytes.length >= MIN_COMPRESSED_BYTES
  return { content: is_compressed ? brotliCompressSync(bytes, QUICKLY) : bytes, is_compressed }
}

export function fromSmallBlob({ content, is_compressed }: SmallBlob): Buffer {
  return is_compressed ? brotliDecompressSync(content) : content
}

async function findSmallBlob({ db }: Store, sha256: string): Promise<Buffer | null> {
  const [row] = await db.select().from(smallBlobs).where(eq(smallBlobs.sha256, sha256))
  return row ? fromSmallBlob(row) : null
}

/** Where a person can find the bytes. Those in the database are copied to the blob store for that. */
export async function locateBlob(store: Store, sha256: string): Promise<string> {
  const bytes = (await store.blobs.has(sha256)) ? null : await findSmallBlob(store, sha256)
  if (bytes) await store.blobs.put(bytes)
  return store.blobs.locate(sha256)
}

/** From the blob store or the database, as a step carries it. Null when it is gone. */
export async function loadBlob(store: Store, sha256: string): Promise<ArtifactContent | null> {
  return (await store.blobs.contentOf(sha256)) ?? findSmallBlob(store, sha256)
}

/** Likewise, as a stream. */
export async function openBlob(store: Store, sha256: string): Promise<Readable | null> {
  const stream = await store.blobs.read(sha256)
  if (stream) return stream
  const bytes = await findSmallBlob(store, sha256)
  return bytes && Readable.from(bytes, { objectMode: false })
}
