import { fieldsOf, isPlainObject } from '@/lib/values/json'
import { MAX_NESTING } from '@/lib/values/nesting'
import { MEDIA_FOLDER } from './artifact'
import { type Message, toolCallSchema } from './episode'

/** A part of a message's content, in OpenAI's chat shape. A file's bytes are in a `data:` URL. */
export type ContentPart =
  | { type: 'text'; text: string }
  | { type: 'image_url'; image_url: { url: string } }
  | { type: 'file'; file: { filename: string; file_data: string } }

/** What stands for an image or a file in a record or a plan. `artifact` is a path among the execution's artifacts. */
export interface StoredMedia {
  type: string
  artifact: string
  filename?: string
  detail?: string
}

/** An image or a file that a part holds or, by an address, points to. */
export interface GivenMedia {
  url: string
  filename?: string
  detail?: string
}

type Fields = Record<string, unknown>

export const PDF = 'application/pdf'
/** What the main providers take. */
export const SENDABLE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp', PDF]
export const MAX_MEDIA_MEGABYTES = 20

const DATA_URL = /^data:([\w.+-]+\/[\w.+-]+)(?:;[\w-]+=[^;,]{1,200})?;base64,/i
const STORED_TYPES = ['image', 'file', 'audio', 'video', 'document']
const OWN_MEDIA_PATH = new RegExp(`^${MEDIA_FOLDER}[0-9a-f]{16}\\.`)
/** An object with any other field is data, of which nothing may be lost. */
const MEDIA_FIELDS =
  /^(type|image(_url)?|detail|input_audio|source|file(name|_data)?|data|m(edia|ime)Type|cache_control|providerOptions)$/
const ROLES = ['system', 'developer', 'user', 'assistant', 'tool']
const MESSAGE_FIELDS = ['role', 'content', 'name', 'tool_calls', 'tool_call_id']

export function toDataUrl(media_type: string, base64: string): string {
  return `data:${media_type};base64,${base64}`
}

export function readDataUrl(url: string): { media_type: string; base64: string } | null {
  const [prefix, type] = DATA_URL.exec(url) ?? []
  if (!prefix || !type) return null
  return { media_type: type.toLowerCase().replace('/jpg', '/jpeg'), base64: url.slice(prefix.length) }
}

export function isWebAddress(url: string): boolean {
  return /^https?:\/\//i.test(url)
}

function dataUrlOf(type: unknown, data: unknown): string | undefined {
  if (typeof data !== 'string') return undefined
  if (DATA_URL.test(data)) return data
  const isMedia = typeof type === 'string' && (type === PDF || /^(image|audio|video)\//.test(type))
  return isMedia && data.length % 4 === 0 && /^[\w+/=]+$/.test(data) ? toDataUrl(type, data) : undefined
}

function locate(part: Fields): Fields {
  const { type, image_url, source } = part
  if (type === 'image_url' || type === 'input_image')
    return isPlainObject(image_url) ? image_url : { url: image_url, detail: part.detail }
  if (type === 'input_audio') {
    const { format, data } = fieldsOf(part.input_audio)
    return { url: dataUrlOf(`audio/${format === 'mp3' ? 'mpeg' : String(format)}`, data) }
  }
  if (type !== 'file' && type !== 'input_file' && type !== 'image' && type !== 'document') return {}
  if (isPlainObject(source))
    return source.type === 'base64' ? { url: dataUrlOf(source.media_type, source.data) } : {}
  const { filename, file_data, data, image, mediaType, mimeType } = fieldsOf(part.file ?? part)
  return { filename, url: dataUrlOf(mediaType ?? mimeType, file_data ?? data ?? image) }
}

/** Reads the parts of OpenAI's chat and Responses APIs, Anthropic, the AI SDK and MCP. Null for any other value. */
export function readMedia(part: unknown): GivenMedia | null {
  const { url, filename, detail } = locate(fieldsOf(part))
  if (typeof url !== 'string' || !(DATA_URL.test(url) || isWebAddress(url))) return null
  if (!Object.keys(fieldsOf(part)).every((key) => MEDIA_FIELDS.test(key))) return null
  return {
    url,
    ...(typeof filename === 'string' && { filename }),
    ...(typeof detail === 'string' && { detail }),
  }
}

export function toChatPart({ url, filename = 'document.pdf', detail }: GivenMedia): ContentPart {
  if (isWebAddress(url) || readDataUrl(url)?.media_type.startsWith('image/'))
    return { type: 'image_url', image_url: { url, ...(detail && { detail }) } }
  return { type: 'file', file: { filename, file_data: url } }
}

export function isStoredMedia(part: unknown): part is StoredMedia {
  const { type, artifact } = fieldsOf(part)
  return typeof artifact === 'string' && STORED_TYPES.includes(type as string)
}

/**
 * Replaces each object with a `type`, however deep, for which `change` gives something. Whatever holds no such
 * object stays the very same value.
 */
export function mapParts<Value>(whole: Value, change: (part: Fields) => unknown): Value {
  const ancestors = new Set<unknown>()
  function visit(value: unknown): unknown {
    if (typeof value !== 'object' || value === null || 'toJSON' in value) return value
    // A cycle or too deep a value is refused where it is stored.
    if (ancestors.has(value) || ancestors.size > MAX_NESTING.file) return value
    const changed = 'type' in value ? change(value) : undefined
    if (changed) return changed
    ancestors.add(value)
    let copy: Fields | undefined
    for (const [key, item] of Object.entries(value)) {
      const visited = visit(item)
      if (Object.is(visited, item)) continue
      copy ??= (Array.isArray(value) ? [...(value as unknown[])] : { ...value }) as Fields
      copy[key] = visited
    }
    ancestors.delete(value)
    return copy ?? value
  }
  return visit(whole) as Value
}

/** What `read` makes of each object with a `type`, however deep. */
export function findParts<Part>(value: unknown, read: (part: Fields) => Part | null | false): Part[] {
  const found: Part[] = []
  mapParts(value, (part) => {
    const result = read(part)
    if (result) found.push(result)
    return result && part
  })
  return found
}

export function findStoredMedia(value: unknown): StoredMedia[] {
  return findParts(value, (part) => isStoredMedia(part) && part)
}

function isTextPart(part: unknown): part is { type: 'text'; text: string } {
  const { type, text, ...rest } = fieldsOf(part)
  return type === 'text' && typeof text === 'string' && Object.keys(rest).length === 0
}

/** A list of nothing but text, images and files, whether these are given or stored. */
export function isPartList(value: unknown): value is object[] {
  const isPart = (part: unknown): boolean =>
    isTextPart(part) || (isStoredMedia(part) && OWN_MEDIA_PATH.test(part.artifact)) || !!readMedia(part)
  return Array.isArray(value) && value.length > 0 && value.every(isPart)
}

/** In OpenAI's chat shape, and with no other field. */
export function isChatMessage(value: unknown): value is Message {
  const message = fieldsOf(value)
  const { role, content, tool_calls, tool_call_id } = message
  if (!ROLES.includes(role as string) || Object.keys(message).some((key) => !MESSAGE_FIELDS.includes(key)))
    return false
  if (role === 'tool' ? typeof tool_call_id !== 'string' : tool_call_id !== undefined) return false
  const hasContent = typeof content === 'string' || isPartList(content)
  if (tool_calls === undefined) return hasContent
  return (
    role === 'assistant' && (hasContent || !content) && toolCallSchema.array().safeParse(tool_calls).success
  )
}

/** A chat that awaits a reply. One that ends with the assistant's words is data, such as a transcript to sum up. */
export function isMessageList(value: unknown): value is Message[] {
  if (!Array.isArray(value) || !value.every(isChatMessage)) return false
  return value.some(({ role }) => role === 'user') && ['user', 'tool'].includes(value.at(-1)!.role)
}

/** The words of a list of parts, or of a chat's last user message. Null for any other value. */
export function questionOf(input: unknown): string | null {
  if (isMessageList(input)) {
    const { content } = input.findLast(({ role }) => role === 'user')!
    return typeof content === 'string' ? content : questionOf(content)
  }
  return isPartList(input) ? input.flatMap((part) => (isTextPart(part) ? part.text : [])).join('\n') : null
}
