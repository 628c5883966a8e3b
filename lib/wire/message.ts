import { z } from 'zod'
import { readProviderUsage } from '@/lib/domain/spend/provider-usage'
import type { CallUsage } from '@/lib/domain/spend/usage'
import { fieldsOf, isPlainObject, objectsIn, toText } from '@/lib/values/json'
import { cost, keyword, orNull, readNumber, text, time } from '@/lib/values/lenient'
import { blocksOfParts, isLooseBlock, isResultBlock } from './content'

const ROLE_ALIASES = new Map([
  ['human', 'user'],
  ['ai', 'assistant'],
  ['gpt', 'assistant'],
  ['model', 'assistant'],
  ['function', 'tool'],
])
const ROLES = ['system', 'developer', 'user', 'assistant', 'tool']
const LANGCHAIN_TYPES: unknown[] = ['system', 'human', 'ai', 'tool']
const LATEST_SECOND = 1e10

const objectSchema = z.record(z.string(), z.unknown())
const unixTime = z
  .number()
  .positive()
  .max(LATEST_SECOND)
  .transform((seconds) => new Date(seconds * 1000).toISOString())
const moment = orNull(z.union([unixTime, time]))

/** A log that has been through a spreadsheet or a database may have its figures as text. */
function withNumbers(value: unknown, name = ''): unknown {
  if (!isPlainObject(value)) return /tokens|cost/.test(name) ? readNumber(value) : value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withNumbers(item, key)]))
}

export const providerUsageSchema = z.looseObject({}).transform((raw): CallUsage => {
  const { usage } = readProviderUsage(withNumbers(raw))
  return { ...usage, cost_usd: cost.parse(usage.cost_usd) }
})

/** The id of an imported Job may follow from one of these, so its fields must stay as they are. */
const messageSchema = z.object({
  role: keyword.transform((role) => ROLE_ALIASES.get(role) ?? role),
  content: z.unknown().optional(),
  id: text,
  /** A piece of a reply, as the Responses API lists them. */
  isPiece: z.boolean().default(false).catch(false),
  refusal: text,
  reasoning_content: text,
  reasoning: text,
  thinking_blocks: orNull(z.array(z.unknown())),
  /** RubyLLM keys its calls by id. */
  tool_calls: orNull(
    z.union([
      z.array(objectSchema),
      z.record(z.string(), objectSchema).transform((calls) => Object.values(calls)),
    ]),
  ),
  function_call: orNull(objectSchema),
  tool_call_id: text,
  name: text,
  model: text,
  usage: orNull(providerUsageSchema),
  cost,
  /** As chat completions, Anthropic and the Responses API each say why a reply ended. */
  finish_reason: text,
  stop_reason: text,
  incomplete_details: orNull(z.object({ reason: text })),
  timestamp: moment,
})
export type ChatMessage = z.infer<typeof messageSchema>

/** Takes a message out of the provider's response, or the line of a log, that holds it. */
function unwrap(item: Record<string, unknown>): Record<string, unknown> {
  if (Array.isArray(item.parts) && !('content' in item))
    return { role: 'user', ...item, content: blocksOfParts(objectsIn(item.parts)) }
  if ('role' in item) return item
  // LangChain's message objects become JSON as their class's name and their constructor's arguments.
  if (item.lc === 1 && Array.isArray(item.id)) {
    const name = toText(item.id.at(-1)).replace(/Message(Chunk)?$/, '')
    return unwrap({ ...fieldsOf(item.kwargs), type: name.toLowerCase() })
  }
  // ShareGPT's names for the role and the content.
  if (typeof item.from === 'string' && 'value' in item)
    return { ...item, role: item.from, content: item.value }
  // LangChain names the role `type`.
  if (LANGCHAIN_TYPES.includes(item.type) && 'content' in item) return { ...item, role: item.type }
  const choice: unknown = Array.isArray(item.choices) ? item.choices[0] : item
  const inner = isPlainObject(choice) ? (choice.message ?? choice.payload) : null
  if (isPlainObject(inner))
    return { ...item, finish_reason: isPlainObject(choice) && choice.finish_reason, ...unwrap(inner) }
  if (item.object === 'response' && Array.isArray(item.output)) {
    const content = item.output.flatMap((piece: unknown) =>
      isPlainObject(piece) && piece.type === 'message' ? piece.content : [piece],
    )
    return { ...item, role: 'assistant', content }
  }
  if (!isLooseBlock(item)) return item
  const role = isResultBlock(item) ? 'user' : 'assistant'
  return { role, content: [item], isPiece: true, timestamp: item.timestamp }
}

/** Null for what is no message, such as a log's own lines. */
export function toChatMessage(item: unknown): ChatMessage | null {
  return isPlainObject(item) ? (messageSchema.safeParse(unwrap(item)).data ?? null) : null
}

export const messagesSchema = z
  .array(z.unknown())
  .transform((items) => items.flatMap((item) => toChatMessage(item) ?? []))

/** A list of people with roles is no conversation: something must be said, by a role that chats have. */
export function isConversation(items: unknown): items is unknown[] {
  return (
    Array.isArray(items) &&
    items.some((item) => {
      const message = toChatMessage(item)
      return message && ROLES.includes(message.role) && Boolean(message.content ?? message.tool_calls)
    })
  )
}
