import { readFileSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import mime from 'mime'
import type { AddArtifactStep } from '@/lib/domain/recorder'
import { isFile, MEDIA_FOLDER } from '@/lib/domain/trial/artifact'
import {
  isStoredMedia,
  mapParts,
  readDataUrl,
  readMedia,
  type StoredMedia,
  toChatPart,
  toDataUrl,
} from '@/lib/domain/trial/content-parts'
import { digestOfBytes, hexOfDigest } from '@/lib/values/hash'

export type MediaArtifact = Pick<AddArtifactStep, 'path' | 'role' | 'media_type' | 'content'>

const NAME_LENGTH = 16

/** Its name follows from its bytes, so it is the same in every record, execution and Job. */
export function mediaPathOf(bytes: Uint8Array, media_type: string): string {
  const name = hexOfDigest(digestOfBytes(bytes)).slice(0, NAME_LENGTH)
  return `${MEDIA_FOLDER}${name}.${mime.getExtension(media_type) ?? 'bin'}`
}

function bytesOf({ content }: MediaArtifact): Buffer {
  return isFile(content) ? readFileSync(content.file) : Buffer.from(content)
}

function partTypeOf(media_type: string): string {
  return /^(image|audio|video)\//.exec(media_type)?.[1] ?? 'file'
}

/** Moves images and files out of values and into artifacts, each once, and puts them back. */
export class MediaFiles {
  private readonly pathsByUrl = new Map<string, string>()
  private readonly files = new Map<string, { media_type: string; read(): Buffer }>()

  constructor(
    private readonly onNew: (artifact: MediaArtifact & { content: Buffer }) => void = () => {},
    stored: readonly MediaArtifact[] = [],
  ) {
    for (const each of stored)
      this.files.set(each.path, { media_type: each.media_type, read: () => bytesOf(each) })
  }

  find(path: string): { media_type: string; read(): Buffer } | undefined {
    return this.files.get(path)
  }

  /** With a `StoredMedia` for each part that holds a file's bytes. An address stays as it is, and is never fetched. */
  extract<Value>(value: Value): Value {
    return mapParts(value, (part) => this.store(part))
  }

  /** Takes only the parts that `inline` gives back exactly as they were. */
  extractReversibly<Value>(value: Value): Value {
    return mapParts(value, (part) => {
      const stored = this.store(part)
      return stored && isDeepStrictEqual(this.inline(stored), part) ? stored : null
    })
  }

  /** With a part in OpenAI's chat shape for each `StoredMedia` whose file is here. */
  inline<Value>(value: Value, clean: (bytes: Buffer) => Uint8Array = (bytes) => bytes): Value {
    return mapParts(value, (part) => {
      if (!isStoredMedia(part)) return null
      const file = this.files.get(part.artifact)
      if (!file) return null
      const url = toDataUrl(file.media_type, Buffer.from(clean(file.read())).toString('base64'))
      return toChatPart({ url, filename: part.filename, detail: part.detail })
    })
  }

  private store(part: unknown): StoredMedia | null {
    const { url = '', ...labels } = readMedia(part) ?? {}
    const data = readDataUrl(url)
    if (!data) return null
    const { media_type, base64 } = data
    let path = this.pathsByUrl.get(url)
    if (path === undefined) {
      // The text is held by its owner anyway, so the bytes are not kept beside it.
      const read = (): Buffer => Buffer.from(base64, 'base64')
      const content = read()
      path = mediaPathOf(content, media_type)
      this.pathsByUrl.set(url, path)
      if (!this.files.has(path)) this.onNew({ path, role: 'output', media_type, content })
      this.files.set(path, { media_type, read })
    }
    return { type: partTypeOf(media_type), artifact: path, ...labels }
  }
}
