import type { ProviderUsage } from '@/lib/domain/spend/provider-usage'
import { fieldsOf, isPlainObject, objectsIn, toText, withoutNulls } from '@/lib/values/json'
import { readMessages } from '../conversation'
import {
  type Answer,
  answerOfBlocks,
  BROKEN_STREAM,
  type Fields,
  type Protocol,
  readUsageOfReply,
  type StreamReader,
  toTool,
  type WireRequest,
} from '../protocol'

/** Vertex AI names the model in the path. */
const PATH = /\/messages$|\/models\/([^/:]+):(?:rawPredict|streamRawPredict)$/

function readRequest(body: Fields, path: string): WireRequest | null {
  const { messages, system } = body
  // Other services have a path called `messages` too.
  if (!Array.isArray(messages) || typeof body.max_tokens !== 'number') return null
  return {
    model: toText(body.model ?? PATH.exec(path)?.[1]) || null,
    messages: readMessages(system ? [{ role: 'system', content: system }, ...messages] : messages),
    tools: objectsIn(body.tools).map(toTool),
    wantsStream: body.stream === true,
  }
}

const INPUT_COUNTS = ['input_tokens', 'cache_read_input_tokens', 'cache_creation_input_tokens']

/** A compaction of the context is billed, and is not in the reply's own counts. */
function readUsage({ usage }: Fields): ProviderUsage {
  const counts = { ...fieldsOf(usage) }
  for (const part of objectsIn(counts.iterations).filter(({ type }) => type === 'compaction'))
    for (const name of [...INPUT_COUNTS, 'output_tokens'].filter((each) => part[each]))
      counts[name] = Number(counts[name] ?? 0) + Number(part[name])
  return readUsageOfReply(counts)
}

/** A stream's counts are totals so far. Where they have not changed they are null or, from a gateway, 0. */
function withLaterCounts(earlier: Fields, later: Fields): Fields {
  const tellsInput = INPUT_COUNTS.some((name) => later[name])
  const told = Object.entries(withoutNulls(later)).filter(
    ([name]) => tellsInput || !INPUT_COUNTS.includes(name),
  )
  return { ...earlier, ...Object.fromEntries(told) }
}

function readReply(body: Fields): Answer | null {
  if (!Array.isArray(body.content)) return null
  // Anthropic has itself run the tools of `server_tool_use` and `mcp_tool_use`.
  const blocks = objectsIn(body.content).filter(({ type }) => !toText(type).endsWith('_tool_use'))
  const answer = answerOfBlocks(blocks, toText(body.stop_reason) || null)
  return { ...answer, model: toText(body.model) || null, ...readUsage(body) }
}

function readStream(): StreamReader {
  const blocks = new Map<unknown, Fields>()
  let message: Fields = {}
  let error: unknown
  let hasEnded = false

  function addDelta(block: Fields, { text, thinking, partial_json }: Fields): void {
    if (text) block.text = toText(block.text) + toText(text)
    if (thinking) block.thinking = toText(block.thinking) + toText(thinking)
    // A call's input starts as an empty object, which its pieces of JSON replace.
    if (partial_json)
      block.input = (typeof block.input === 'string' ? block.input : '') + toText(partial_json)
  }

  return {
    add(event) {
      const { type, index, delta, ...rest } = fieldsOf(event)
      if (type === 'message_start') message = fieldsOf(rest.message)
      else if (type === 'content_block_start') blocks.set(index, { ...fieldsOf(rest.content_block) })
      else if (type === 'content_block_delta') addDelta(blocks.get(index) ?? {}, fieldsOf(delta))
      else if (type === 'error') error = rest.error ?? BROKEN_STREAM
      else if (type === 'message_delta' && isPlainObject(delta)) {
        const usage = withLaterCounts(fieldsOf(message.usage), fieldsOf(rest.usage))
        message = { ...message, ...delta, usage }
        hasEnded = true
      }
      return hasEnded || error !== undefined
    },
    whole() {
      if (hasEnded && !error) return { ...message, content: [...blocks.values()] }
      // The first event counts only the first token of the output.
      const usage = hasEnded ? message.usage : { ...fieldsOf(message.usage), output_tokens: null }
      return { error: error ?? BROKEN_STREAM, usage }
    },
  }
}

export const anthropicMessages: Protocol = {
  name: 'anthropic-messages',
  path: PATH,
  readRequest,
  readReply,
  readUsage,
  readStream,
  textOfEvent: ({ delta }) => toText(fieldsOf(delta).text),
}
