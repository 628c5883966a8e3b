import type { ExecutionKey } from '@/lib/domain/recorder'
import type { Store } from '../store'
import { openArtifact } from './open-artifact'

const PREVIEW_BYTES = 100_000

export interface ArtifactPreview {
  path: string
  /** Null when the bytes are not text. */
  text: string | null
  /** The file goes on past the text. */
  is_cut: boolean
}

export async function previewArtifact(
  store: Store,
  key: ExecutionKey,
  path: string,
): Promise<ArtifactPreview> {
  let bytes = Buffer.alloc(0)
  for await (const chunk of await openArtifact(store, key, path)) {
    bytes = Buffer.concat([bytes, chunk])
    if (bytes.length > PREVIEW_BYTES) break
  }
  const start = bytes.subarray(0, PREVIEW_BYTES)
  const text = start.includes(0) ? null : new TextDecoder().decode(start, { stream: true })
  return { path, text, is_cut: bytes.length > PREVIEW_BYTES }
}
