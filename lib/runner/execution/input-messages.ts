import {
  type ContentPart,
  findParts,
  isMessageList,
  isPartList,
  mapParts,
  MAX_MEDIA_MEGABYTES,
  readDataUrl,
  readMedia,
  SENDABLE_TYPES,
  toChatPart,
} from '@/lib/domain/trial/content-parts'
import type { Message } from '@/lib/domain/trial/episode'
import { toText } from '@/lib/values/json'

function inChatShape<Value>(value: Value): Value {
  return mapParts(value, (part) => {
    const media = readMedia(part)
    return media && toChatPart(media)
  })
}

/** Data as text, with a number in the place of each image or file within it, and those in that order. */
export function separateMedia(data: unknown): { text: string; media: ContentPart[] } {
  const media: ContentPart[] = []
  const numbered = mapParts(data, (part) => {
    const found = readMedia(part)
    return found && { attachment: media.push(toChatPart(found)) }
  })
  return { text: toText(numbered), media }
}

function contentOf(input: unknown): unknown {
  if (isPartList(input)) return inChatShape(input)
  const { text, media } = separateMedia(input)
  return media.length > 0 ? [{ type: 'text', text }, ...media] : text
}

/** The messages that open an episode. Many models take one system message only, so the chat's own joins ours. */
export function openingMessages(input: unknown, instructions = ''): Message[] {
  const messages = isMessageList(input)
    ? [...inChatShape(input)]
    : [{ role: 'user', content: contentOf(input) }]
  if (!instructions) return messages
  const [first] = messages
  if (first?.role === 'system' && typeof first.content === 'string')
    return messages.with(0, { ...first, content: `${instructions}\n\n${first.content}` })
  return [{ role: 'system', content: instructions }, ...messages]
}

function findFault(part: Record<string, unknown>): string | null {
  const media = readMedia(part)
  if (!media) {
    const isMeantAsImage = part.type === 'image_url' && 'image_url' in part
    return isMeantAsImage
      ? 'an image that is neither a base64 data: URL nor a web address. For a file, use `withFiles`'
      : null
  }
  const data = readDataUrl(media.url)
  if (!data) return null
  if (!SENDABLE_TYPES.includes(data.media_type))
    return `a file of type ${data.media_type}. A model takes PNG, JPEG, GIF or WebP images, and PDFs`
  const isTooLarge = Buffer.byteLength(data.base64, 'base64') > MAX_MEDIA_MEGABYTES * 1e6
  return isTooLarge ? `a file over the limit of ${MAX_MEDIA_MEGABYTES} MB` : null
}

/** The first thing in an input that no model could be sent. */
export function findUnsendable(input: unknown): string | undefined {
  return findParts(input, findFault)[0]
}
