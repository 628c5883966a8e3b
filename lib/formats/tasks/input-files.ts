import { readFileSync, statSync } from 'node:fs'
import { basename, relative } from 'node:path'
import {
  type ContentPart,
  isMessageList,
  isPartList,
  MAX_MEDIA_MEGABYTES,
  PDF,
  toChatPart,
  toDataUrl,
} from '@/lib/domain/trial/content-parts'
import { toText } from '@/lib/values/json'
import { inputFileBytesBeside, noteInputFile } from './files-read'

const MAX_TOTAL_MEGABYTES = 250

/** By a file's first bytes: a provider refuses one whose stated type is not its own. */
const SIGNATURES = [
  ['image/png', /^\x89PNG\r\n\x1a\n/],
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/gif', /^GIF8[79]a/],
  ['image/webp', /^RIFF[^]{4}WEBP/],
  [PDF, /^%PDF-/],
] as const

/** `reader` is the module that named the file, if any. Whoever catches an error adds the line that did. */
export function readInputFile(path: string, reader: string | null): ContentPart {
  const shown = relative('.', path)
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats?.isFile()) throw new Error(`there is no file at ${shown}.`)
  if (stats.size > MAX_MEDIA_MEGABYTES * 1e6)
    throw new Error(`${shown} is over the limit of ${MAX_MEDIA_MEGABYTES} MB.`)
  if (inputFileBytesBeside(path) + stats.size > MAX_TOTAL_MEGABYTES * 1e6)
    throw new Error(`with ${shown}, the Tasks' files are over the limit of ${MAX_TOTAL_MEGABYTES} MB.`)
  const bytes = readFileSync(path)
  const start = bytes.toString('latin1', 0, 12)
  const [type] = SIGNATURES.find(([, signature]) => signature.test(start)) ?? []
  if (!type) throw new Error(`${shown} is not a PNG, JPEG, GIF or WebP image, or a PDF.`)
  return noteInputFile(path, bytes, reader, () =>
    toChatPart({ url: toDataUrl(type, bytes.toString('base64')), filename: basename(path) }),
  )
}

/** The input with the files after its text or, for a chat, after that of its last user message. */
export function addFiles(input: unknown, files: readonly ContentPart[]): unknown[] {
  if (isMessageList(input)) {
    const last = input.findLastIndex(({ role }) => role === 'user')
    return input.with(last, { ...input[last]!, content: addFiles(input[last]!.content, files) })
  }
  if (isPartList(input)) return [...input, ...files]
  const text = toText(input)
  return text ? [{ type: 'text', text }, ...files] : [...files]
}
