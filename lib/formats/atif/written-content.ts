import mime from 'mime'
import { isPlainObject } from '@/lib/domain/values/json'
import { textOf } from './content'

const IMAGE_TYPES = ['image/jpeg', 'image/png', 'image/gif', 'image/webp']

type WrittenPart =
  { type: 'text'; text: string } | { type: 'image'; source: { media_type: string; path: string } }
export type WrittenContent = string | WrittenPart[]

function toPart(part: unknown): WrittenPart {
  const path = isPlainObject(part) && part.type === 'image' ? part.artifact : null
  const media_type = IMAGE_TYPES.find((type) => typeof path === 'string' && type === mime.getType(path))
  if (media_type) return { type: 'image', source: { media_type, path: String(path) } }
  return { type: 'text', text: isPlainObject(part) && part.type === 'text' ? textOf([part]) : textOf(part) }
}

/** Text, unless it holds an image of a kind that ATIF allows. An image's path is its artifact's. */
export function toWrittenContent(content: unknown): WrittenContent {
  const parts = Array.isArray(content) ? content.map(toPart) : []
  return parts.some(({ type }) => type === 'image') ? parts : textOf(content)
}
