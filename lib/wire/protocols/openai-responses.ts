import type { ProviderUsage } from '@/lib/domain/spend/provider-usage'
import { fieldsOf, objectsIn, toText } from '@/lib/values/json'
import { isLooseBlock } from '../content'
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

/** An item that is no message, such as a search that OpenAI ran, is kept as a part of its reply. */
function asMessage(item: Fields): Fields {
  return 'role' in item || isLooseBlock(item) ? item : { role: 'assistant', content: [item], isPiece: true }
}

function readRequest(body: Fields): WireRequest | null {
  const { input, instructions, prompt, model } = body
  // Other services have a path called `responses` too.
  if (typeof model !== 'string' ? !fieldsOf(prompt).id : !(input ?? prompt ?? body.previous_response_id))
    return null
  const items =
    typeof input === 'string' ? [{ role: 'user', content: input }] : objectsIn(input).map(asMessage)
  return {
    model: toText(model) || null,
    messages: readMessages(instructions ? [{ role: 'system', content: instructions }, ...items] : items),
    tools: objectsIn(body.tools).map(toTool),
    wantsStream: body.stream === true,
    continues:
      toText(body.previous_response_id ?? fieldsOf(body.conversation).id ?? body.conversation) || undefined,
  }
}

function readUsage({ usage }: Fields): ProviderUsage {
  return readUsageOfReply(usage)
}

function readReply(body: Fields): Answer | null {
  const { output, status = 'completed', incomplete_details } = body
  if (!Array.isArray(output) || body.error || status === 'failed') return null
  const blocks = objectsIn(output).flatMap((item) =>
    item.type === 'message' ? objectsIn(item.content) : [item],
  )
  const hasRefused = blocks.some(({ type }) => type === 'refusal')
  const ending = hasRefused ? 'refusal' : toText(fieldsOf(incomplete_details).reason ?? status)
  return {
    ...answerOfBlocks(blocks, ending),
    id: toText(fieldsOf(body.conversation).id ?? body.id),
    model: toText(body.model) || null,
    ...readUsage(body),
  }
}

/** The last event holds the whole response, though some servers leave out the items that they sent before. */
function readStream(): StreamReader {
  const items: unknown[] = []
  let ending: Fields | null = null
  return {
    add(event) {
      const { type, item, response, error, ...rest } = fieldsOf(event)
      if (type === 'response.output_item.done') items.push(item)
      else if (/^response\.(completed|incomplete|failed)$/.test(toText(type))) ending = fieldsOf(response)
      else if (type === 'error' || error) ending ??= { error: error ?? rest }
      return ending !== null
    },
    whole() {
      if (!ending) return { error: BROKEN_STREAM }
      return objectsIn(ending.output).length > 0 ? ending : { ...ending, output: items }
    },
  }
}

export const openAiResponses: Protocol = {
  name: 'openai-responses',
  path: /\/responses$/,
  readRequest,
  readReply,
  readUsage,
  readStream,
  textOfEvent: ({ type, delta }) => (type === 'response.output_text.delta' ? toText(delta) : ''),
}
