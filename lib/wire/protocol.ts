import type { ModelReply, ModelRequest, Tool } from '@/lib/contracts/harness'
import { type ProviderUsage, readProviderUsage } from '@/lib/domain/spend/provider-usage'
import type { ToolCall } from '@/lib/domain/trial/episode'
import type { ProtocolName } from '@/lib/domain/trial/execution'
import { type ModelStop, stopOfFinishReason } from '@/lib/domain/trial/model-stop'
import { fieldsOf, objectsIn, toText } from '@/lib/values/json'
import { sortContent } from './content'
import { assistantMessage } from './conversation'

export type Fields = Record<string, unknown>

/** A request as far as the record needs it. Its messages are in OpenAI's chat shape. */
export interface WireRequest extends ModelRequest {
  /** Null where the request names none. */
  model: string | null
  wantsStream: boolean
  /** The id of an earlier reply, whose conversation the provider puts before these messages. */
  continues?: string
  /** Gives a tool call the id that it will have when the client sends it back without one. */
  idOfCall?(position: number): string
}

export interface Answer extends ModelReply, ProviderUsage {
  /** As the response named it. */
  model: string | null
  reasoning: string | null
  /** Why the reply is not whole. */
  stop: ModelStop | null
  /** What a later request may continue from. */
  id?: string
}

/** Puts a streamed reply together again. */
export interface StreamReader {
  /** True for an event that ends the reply, well or badly, and for any after it. */
  add(event: unknown): boolean
  /** The body of the same reply without a stream, or of an error. */
  whole(): Fields
}

/** How to read one provider's HTTP API. */
export interface Protocol {
  name: ProtocolName
  /** Matches the end of a URL's path. */
  path: RegExp
  /** Null when the body is no such request. */
  readRequest(body: Fields, path: string): WireRequest | null
  /** Null when the body is no reply. */
  readReply(body: Fields, request?: Pick<WireRequest, 'idOfCall'>): Answer | null
  /** Also of a body that is no reply. */
  readUsage(body: Fields): ProviderUsage
  readStream(): StreamReader
  /** What one event of a stream adds to the reply's text. */
  textOfEvent(event: Fields): string
}

export const BROKEN_STREAM = 'The stream broke off.'

/** No prompt is empty: a server that does not count writes 0. A gateway's cached reply states its cost too, and stands. */
export function readUsageOfReply(given: unknown): ProviderUsage {
  const read = readProviderUsage(given)
  const { input_tokens, output_tokens, cost_usd } = read.usage
  if (input_tokens !== 0 || cost_usd !== null) return read
  return readProviderUsage({ output_tokens: output_tokens || null })
}

/** Each gets an id of its own, since a provider refuses two results under one. */
export function withOwnIds(
  calls: readonly ToolCall[],
  idOfCall: (position: number) => string = () => `call_${crypto.randomUUID()}`,
): ToolCall[] {
  const ids = new Set<string>()
  return calls.map((call, position) => {
    const id = call.id && !ids.has(call.id) ? call.id : idOfCall(position)
    ids.add(id)
    return { ...call, id }
  })
}

/** A built-in tool has only its type for a name. */
export function toTool({ name, type, description, parameters, input_schema }: Fields): Tool {
  const schema = { type: 'object', ...fieldsOf(parameters ?? input_schema) }
  return { name: toText(name ?? type), description: toText(description), parameters: schema }
}

/** Under OpenAI's names, so that Harnesses, judges and records need know only those. */
function finishReasonOf(given: string | null, toolCalls: readonly ToolCall[]): string | null {
  const stop = stopOfFinishReason(given)
  if (stop === 'refusal') return 'content_filter'
  if (stop === 'max_context' || stop === 'max_output_tokens') return 'length'
  if (!/^(stop|end_turn|stop_sequence|tool_use|tool[_-]calls|completed)$/i.test(given ?? '')) return given
  return toolCalls.length > 0 ? 'tool_calls' : 'stop'
}

/** Models that are served without a reasoning parser write it into their text. Some templates open the tag for them. */
const THINK_BLOCK = /^\s*<think>([^]*?)(?:<\/think>\s*|$)|^((?:(?!<think>)[^])*?)\n<\/think>\n\s*/

export function splitThinking(written: string): { text: string; thinking: string | null } {
  const match = written.includes('think>') && THINK_BLOCK.exec(written)
  if (!match) return { text: written, thinking: null }
  return { text: written.slice(match[0].length), thinking: (match[1] ?? match[2])?.trim() || null }
}

/** Of a reply that is a list of typed blocks. `ending` is the finish reason in the provider's words. */
export function answerOfBlocks(
  blocks: readonly unknown[],
  ending: string | null,
  idOfCall?: WireRequest['idOfCall'],
): Omit<Answer, 'model' | keyof ProviderUsage> {
  const { said, reasoning, calls } = sortContent(blocks)
  const written = objectsIn(said)
    .map((part) => (part.type === 'text' ? toText(part.text) : ''))
    .join('')
  const { text, thinking } = splitThinking(written)
  const toolCalls = withOwnIds(calls, idOfCall)
  const thoughts = reasoning.join('\n\n')
  return {
    text,
    reasoning: thoughts || thinking,
    toolCalls,
    finishReason: finishReasonOf(ending, toolCalls),
    stop: stopOfFinishReason(ending),
    message: { ...assistantMessage(written, toolCalls), ...(thoughts && { reasoning_content: thoughts }) },
  }
}
