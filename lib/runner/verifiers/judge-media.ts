import type { Evidence } from '@/lib/contracts/verifier'
import {
  findParts,
  isStoredMedia,
  MAX_MEDIA_MEGABYTES,
  readMedia,
  SENDABLE_TYPES,
  type StoredMedia,
  toChatPart,
} from '@/lib/domain/trial/content-parts'
import type { MediaFiles } from '@/lib/formats/media/media-files'
import { line } from './judge-evidence'

/** Past this many images in a request, Anthropic takes only smaller ones. */
const MAX_FILES = 20

export interface JudgeMedia {
  /** A label and a part for each file. A stored file is still only named. */
  parts: object[]
  /** How many files the evidence holds, and how many of them `parts` does. */
  total: number
  sent: number
}

/** By the path or the address under which the evidence's text shows each. */
function findMedia(value: unknown, media: MediaFiles): [string, StoredMedia | null][] {
  return findParts(value, (part): [string, StoredMedia | null] | null => {
    if (isStoredMedia(part)) return media.find(part.artifact) ? [part.artifact, part] : null
    const linked = readMedia(part)
    return linked && [linked.url, null]
  })
}

/**
 * The images and PDFs that go with evidence whose files were extracted: the Task's, the answer's, and then the
 * transcript's from its end. An address is passed on only if the Task gave it, since the provider will fetch it.
 */
export function chooseMedia({ task, output, state, episode }: Evidence, media: MediaFiles): JudgeMedia {
  const ofTask = new Map(findMedia([task.input, task.expected], media))
  const ofRecords = episode.map((record) => ({ ...record, info: null, view: null })).toReversed()
  const all = new Map([...ofTask, ...findMedia([output, state, ofRecords], media)])
  const parts: object[] = []
  let sent = 0
  let bytesLeft = MAX_MEDIA_MEGABYTES * 1e6
  for (const [name, stored] of all) {
    if (sent === MAX_FILES) break
    const file = media.find(name)
    if (file ? !SENDABLE_TYPES.includes(file.media_type) : !ofTask.has(name)) continue
    const size = file?.read().length ?? 0
    if (size > bytesLeft) continue
    bytesLeft -= size
    sent += 1
    parts.push({ type: 'text', text: line('attachment', name) }, stored ?? toChatPart({ url: name }))
  }
  return { parts, total: all.size, sent }
}
