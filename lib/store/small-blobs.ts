import { isUtf8 } from 'node:buffer'
import { Readable } from 'node:stream'
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib'
import { eq, sql } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { artifacts, smallBlobs } from '@/db/schema'
import { type ArtifactContent, isFile } from '@/lib/domain/trial/artifact'
import { digestOfBytes } from '@/lib/values/hash'
import { isAmongIds } from './search'
import type { Store } from './store'

const MAX_BYTES = 1_000_000
/** A longer text has a blob of its own, which every artifact with that text shares. */
const MAX_PACKED_BYTES = 8_000
/** Reading one text means unpacking this much. */
const PACK_BYTES = 64_000
/** Compressing less gains too little to pay for starting the compressor. */
const MIN_COMPRESSED_BYTES = 500
/** Transcripts shrink nearly fourfold at this. Higher ones gain a tenth for three times the work. */
const QUICKLY = { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } }

type SmallBlob = typeof smallBlobs.$inferSelect
type StoredArtifact = typeof artifacts.$inferSelect
type Place = Pick<StoredArtifact, 'packed_in' | 'packed_at'>

/** The digest of the blob that holds an artifact. */
export const holdingBlob = sql<string>`coalesce(${artifacts.packed_in}, ${artifacts.sha256})`

/** Null for what is too large for the database, or is no text. */
export function toSmallText(content: ArtifactContent): Uint8Array | null {
  if (isFile(content) || content.length > MAX_BYTES) return null
  const bytes = typeof content === 'string' ? Buffer.from(content) : content
  return isUtf8(bytes) ? bytes : null
}

function toSmallBlob(sha256: string, bytes: Uint8Array): SmallBlob {
  const is_compressed = bytes.length >= MIN_COMPRESSED_BYTES
  return {
    sha256,
    content: is_compressed ? brotliCompressSync(bytes, QUICKLY) : Buffer.from(bytes),
    is_compressed,
  }
}

function fromSmallBlob({ content, is_compressed }: SmallBlob): Buffer {
  return is_compressed ? brotliDecompressSync(content) : content
}

/**
 * Makes small blobs of one Job's texts, which are given by their digests. The short ones are packed together: they are
 * much alike from Trial to Trial, and alone each would cost more for its row than for its text.
 */
export function packTexts(texts: ReadonlyMap<string, Uint8Array>): {
  blobs: SmallBlob[]
  placeOf(sha256: string): Place
} {
  const blobs: SmallBlob[] = []
  const places = new Map<string, Place>()
  const offsets = new Map<string, number>()
  let size = 0
  function closePack(): void {
    const bytes = Buffer.concat([...offsets.keys()].map((sha256) => texts.get(sha256)!))
    const packed_in = digestOfBytes(bytes)
    blobs.push(toSmallBlob(packed_in, bytes))
    for (const [sha256, packed_at] of offsets) places.set(sha256, { packed_in, packed_at })
    offsets.clear()
    size = 0
  }
  for (const [sha256, bytes] of texts) {
    if (bytes.length > MAX_PACKED_BYTES) {
      blobs.push(toSmallBlob(sha256, bytes))
      continue
    }
    offsets.set(sha256, size)
    if ((size += bytes.length) >= PACK_BYTES) closePack()
  }
  if (offsets.size > 0) closePack()
  return { blobs, placeOf: (sha256) => places.get(sha256) ?? { packed_in: null, packed_at: null } }
}

function textIn(blob: Buffer, { packed_at, size }: StoredArtifact): Buffer {
  return packed_at === null ? blob : blob.subarray(packed_at, packed_at + size)
}

/** Reads the small blobs of all these artifacts, and gives what finds one's bytes. Null where they are elsewhere. */
export async function readSmallTexts(
  db: Database,
  stored: readonly StoredArtifact[],
): Promise<(artifact: StoredArtifact) => Buffer | null> {
  const digestOf = ({ packed_in, sha256 }: StoredArtifact): string => packed_in ?? sha256
  const rows = await db
    .select()
    .from(smallBlobs)
    .where(isAmongIds(smallBlobs.sha256, [...new Set(stored.map(digestOf))]))
  const blobs = new Map(rows.map((row) => [row.sha256, fromSmallBlob(row)]))
  return (artifact) => {
    const blob = blobs.get(digestOf(artifact))
    return blob ? textIn(blob, artifact) : null
  }
}

async function findSmallText({ db }: Store, sha256: string): Promise<Buffer | null> {
  const [row] = await db
    .select({ artifact: artifacts, blob: smallBlobs })
    .from(artifacts)
    .innerJoin(smallBlobs, eq(smallBlobs.sha256, holdingBlob))
    .where(eq(artifacts.sha256, sha256))
    .limit(1)
  return row ? textIn(fromSmallBlob(row.blob), row.artifact) : null
}

/** Where a person can find the bytes. Those in the database are copied to the blob store for that. */
export async function locateBlob(store: Store, sha256: string): Promise<string> {
  const bytes = (await store.blobs.has(sha256)) ? null : await findSmallText(store, sha256)
  if (bytes) await store.blobs.put(bytes)
  return store.blobs.locate(sha256)
}

/** From the blob store or the database, as a step carries it. Null when it is gone. */
export async function loadBlob(store: Store, sha256: string): Promise<ArtifactContent | null> {
  return (await store.blobs.contentOf(sha256)) ?? findSmallText(store, sha256)
}

/** Likewise, as a stream. */
export async function openBlob(store: Store, sha256: string): Promise<Readable | null> {
  const stream = await store.blobs.read(sha256)
  if (stream) return stream
  const bytes = await findSmallText(store, sha256)
  return bytes && Readable.from(bytes, { objectMode: false })
}
