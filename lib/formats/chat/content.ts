import type { ToolCall } from '@/lib/domain/trial/episode'
import { isPlainObject, toText } from '@/lib/values/json'
import type { ActionResult } from '../import/episode-builder'
import type { InlineImages } from './images'

type Block = Record<string, unknown>

const TEXT_BLOCK = /^(|input_|output_|summary_|reasoning_)text$/
const IMAGE_BLOCK = /^(image|image_url|input_image)$/
const THINKING_BLOCK = /^(thinking|redacted_thinking|reasoning)$/
const CALL_BLOCK = /tool_use$|^(function|custom_tool)_call$/
const RESULT_BLOCK = /tool_result$|_call_output$/

/** A message's content, sorted by what each block is. */
interface SortedContent {
  said: unknown
  reasoning: string[]
  calls: ToolCall[]
  results: ActionResult[]
}

export function isLooseBlock({ type }: Block): boolean {
  return [THINKING_BLOCK, CALL_BLOCK, RESULT_BLOCK].some((kind) => kind.test(toText(type)))
}

/** Its id is empty where the source gives none. */
export function toToolCall(call: Block): ToolCall {
  const called = isPlainObject(call.function) ? call.function : call
  const name = toText(called.name ?? called.function)
  const given = toText(called.arguments ?? called.input ?? called.args)
  return { id: toText(call.call_id ?? call.id), type: 'function', function: { name, arguments: given } }
}

function imageUrlOf({ source, image_url, image }: Block): string {
  if (!isPlainObject(source)) return toText(isPlainObject(image_url) ? image_url.url : (image_url ?? image))
  return source.data ? `data:${toText(source.media_type)};base64,${toText(source.data)}` : toText(source.url)
}

function toPart(block: unknown, images: InlineImages): unknown {
  if (typeof block === 'string') return { type: 'text', text: block }
  if (!isPlainObject(block) || 'artifact' in block) return block
  const type = toText(block.type)
  if (TEXT_BLOCK.test(type) || type === 'refusal')
    return { type: 'text', text: toText(block.text ?? block.refusal) }
  return IMAGE_BLOCK.test(type) ? images.partFor(imageUrlOf(block)) : block
}

/** A list that is a tool's own data, and holds no typed block, stays as it is. */
export function toParts(content: unknown, images: InlineImages): unknown {
  const isBlocks = Array.isArray(content) && content.some((block) => isPlainObject(block) && 'type' in block)
  return isBlocks ? content.map((block) => toPart(block, images)) : content
}

/** Reasoning that a provider encrypted has no text. */
export function reasoningOf(block: unknown): string[] {
  if (!isPlainObject(block) || block.redacted === true) return []
  const given = block.thinking ?? block.reasoning ?? block.content ?? block.summary ?? block.text
  return Array.isArray(given) ? given.flatMap(reasoningOf) : [toText(given)].filter(Boolean)
}

export function sortContent(content: unknown, images: InlineImages): SortedContent {
  const sorted: SortedContent = { said: content, reasoning: [], calls: [], results: [] }
  if (!Array.isArray(content)) return sorted
  const rest: unknown[] = []
  for (const block of content) {
    if (!isPlainObject(block) || !isLooseBlock(block)) rest.push(block)
    else if (THINKING_BLOCK.test(toText(block.type))) sorted.reasoning.push(...reasoningOf(block))
    else if (CALL_BLOCK.test(toText(block.type))) sorted.calls.push(toToolCall(block))
    else {
      sorted.results.push({
        observation: toParts(block.content ?? block.output, images),
        callId: toText(block.tool_use_id ?? block.call_id),
        error: block.is_error === true ? 'The tool reported an error.' : null,
      })
    }
  }
  return { ...sorted, said: rest.length > 0 ? toParts(rest, images) : null }
}
