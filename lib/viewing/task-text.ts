import type { TaskPlan } from '@/lib/domain/job/plan'
import { isStoredMedia } from '@/lib/domain/trial/content-parts'
import { isPlainObject, toText } from '@/lib/values/json'

/** Deeper data is left as JSON. */
const MAX_DEPTH = 4
const MEDIA_WORDS = /^(input_)?(image|audio|video)/
const MEDIA_TYPES = /^(input_)?(image|image_url|file|document|pdf|audio|video)$/
const MEDIA_FIELDS = ['artifact', 'image', 'image_url', 'file', 'source', 'media_type']

type Fields = Record<string, unknown>

function isMessage(value: unknown): value is Fields {
  return isPlainObject(value) && typeof value.role === 'string' && 'content' in value
}

function nameMedia({ type, media_type, filename, artifact }: Fields): string {
  const isPdf = [media_type, filename, artifact].some(
    (hint) => typeof hint === 'string' && /pdf$/i.test(hint),
  )
  const kind = isPdf ? 'PDF' : (MEDIA_WORDS.exec(String(type))?.[2] ?? 'file')
  return typeof filename === 'string' ? `[${kind}: ${filename}]` : `[${kind}]`
}

function textOfList(items: unknown[], depth: number): string {
  // What comes before the last question is a system prompt, examples or history, which many Tasks share.
  if (items.length > 0 && items.every(isMessage))
    return readableText(items.findLast(({ role }) => role === 'user') ?? items.at(-1), depth)
  const areParts = items.some((item) => isPlainObject(item) && typeof item.type === 'string')
  return items.map((item) => readableText(item, depth)).join(areParts ? ' ' : ', ')
}

function textOfField(value: unknown): string {
  if (isStoredMedia(value)) return nameMedia({ ...value })
  return typeof value === 'string' ? value : toText(value) || 'null'
}

function textOfFields(fields: Fields, depth: number): string {
  const { type, text, input, choices } = fields
  if (isMessage(fields)) return readableText(fields.content, depth)
  if (type === 'text' && typeof text === 'string') return text
  // Data may have a `type` too, as a ticket has.
  const isMedia =
    typeof type === 'string' && MEDIA_TYPES.test(type) && MEDIA_FIELDS.some((name) => name in fields)
  if (isMedia) return nameMedia(fields)
  // Inspect's multiple choice, whose answer key is a letter.
  if (input !== undefined && Array.isArray(choices) && choices.length <= 26) {
    const lettered = choices.map((choice, index) => `${String.fromCharCode(65 + index)}) ${toText(choice)}`)
    return [readableText(input, depth), ...lettered].join('\n')
  }
  return Object.entries(fields)
    .map(([key, item]) => `${key}: ${textOfField(item)}`)
    .join('\n')
}

/** A Task's input as words: the last question of a chat, a word for each image or file, and data field by field. */
export function readableText(value: unknown, depth = 0): string {
  if (depth > MAX_DEPTH) return toText(value)
  if (Array.isArray(value)) return textOfList(value, depth + 1)
  return isPlainObject(value) ? textOfFields(value, depth + 1) : toText(value)
}

export function askedIn({ input, instructions }: Pick<TaskPlan, 'input' | 'instructions'>): string {
  return (readableText(input).trim() || (instructions ?? '')).trim()
}

/** An opening that this many Tasks share is taken to be the whole Job's. */
export const SAMPLED_TASKS = 3

/** Leaves out the opening lines that a text shares with all the `others`, since they tell no Task from another. */
export function withoutSharedOpening(text: string, others: readonly string[]): string {
  if (others.length < 2) return text
  let shared = 0
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', shared)) {
    const line = text.slice(shared, end + 1)
    if (!others.every((other) => other.startsWith(line, shared))) break
    shared = end + 1
  }
  return shared === 0 || others.every((other) => other === others[0])
    ? text
    : `… ${text.slice(shared).trimStart()}`
}
