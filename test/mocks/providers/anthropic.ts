import type { Anthropic } from '@anthropic-ai/sdk'
import {
  bindsThinking,
  type Body,
  checkSettings,
  errorBody,
  refuse,
  thinkingDisplay,
} from './anthropic-rules'
import { argumentText, type Call, eventFrame, halves, newId, type Protocol, textOf } from './protocol'
import type { Conversation } from './script'

type Block = Anthropic.ContentBlockParam
/** The SDK's type has `citations: null`, which @ai-sdk/anthropic cannot read, so plain text has no such field. */
type SentBlock = Omit<Anthropic.TextBlock, 'citations'> | Anthropic.ThinkingBlock | Anthropic.ToolUseBlock
type Message = { role: string; blocks: Block[] }

/** The API joins consecutive messages of one role. */
function joinMessages(messages: Body['messages']): Message[] {
  const joined: Message[] = []
  for (const { role, content } of messages) {
    const blocks = (typeof content === 'string' ? [{ type: 'text', text: content }] : content) as Block[]
    if (joined.at(-1)?.role === role) joined.at(-1)?.blocks.push(...blocks)
    else joined.push({ role, blocks: [...blocks] })
  }
  return joined
}

function readMessages(messages: Message[], conversation: Conversation) {
  if (messages.length === 0) refuse('messages: at least one message is required')
  for (const [index, { role, blocks }] of messages.entries()) {
    if (role === 'system') refuse(`messages.${index}: role 'system' is not supported on this model`)
    if (role === 'user' && !blocks.length)
      refuse(`messages.${index}: user messages must have non-empty content`)
    const calls = messages[index - 1]?.blocks.filter((block) => block.type === 'tool_use') ?? []
    for (const [place, block] of blocks.entries()) {
      if (block.type === 'text') {
        if (!block.text) refuse('messages: text content blocks must be non-empty')
        conversation[role === 'user' ? 'userTexts' : 'assistantTexts'].push(block.text)
      } else if (block.type === 'tool_result') {
        const { name } =
          calls.find(({ id }) => id === block.tool_use_id) ??
          refuse(
            `messages.${index}.content.${place}: unexpected \`tool_use_id\` found in \`tool_result\` blocks: ${block.tool_use_id}. Each \`tool_result\` block must have a corresponding \`tool_use\` block in the previous message.`,
          )
        conversation.toolResults.push({ name, output: textOf(block.content) })
      } else if (block.type === 'image' || block.type === 'document') {
        const { source } = block
        if (source.type === 'base64')
          conversation.media.push(`data:${source.media_type};base64,${source.data}`)
        if (source.type === 'url') conversation.media.push(source.url)
      }
    }
  }
  for (const [index, { blocks }] of messages.entries()) {
    // Results have to come before anything else in their message.
    const calls = blocks.filter((block) => block.type === 'tool_use')
    const results = messages[index + 1]?.blocks.slice(0, calls.length) ?? []
    const open = calls.filter(
      ({ id }) => !results.some((block) => 'tool_use_id' in block && block.tool_use_id === id),
    )
    if (open.length) {
      refuse(
        `messages.${index}: \`tool_use\` ids were found without \`tool_result\` blocks immediately after: ${open.map(({ id }) => id).join(', ')}. Each \`tool_use\` block must have a corresponding \`tool_result\` block in the next message.`,
      )
    }
  }
}

function* blockEvents(block: SentBlock, index: number): Generator<Anthropic.RawMessageStreamEvent> {
  const start = (content_block: SentBlock) => ({
    type: 'content_block_start' as const,
    index,
    content_block: content_block as Anthropic.ContentBlock,
  })
  const add = (delta: Anthropic.RawContentBlockDelta) => ({
    type: 'content_block_delta' as const,
    index,
    delta,
  })
  if (block.type === 'text') {
    yield start({ ...block, text: '' })
    for (const text of halves(block.text)) yield add({ type: 'text_delta', text })
  } else if (block.type === 'thinking') {
    yield start({ ...block, thinking: '', signature: '' })
    for (const thinking of halves(block.thinking)) yield add({ type: 'thinking_delta', thinking })
    yield add({ type: 'signature_delta', signature: block.signature })
  } else {
    yield start({ ...block, input: {} })
    for (const partial_json of ['', ...halves(JSON.stringify(block.input))]) {
      yield add({ type: 'input_json_delta', partial_json })
    }
  }
  yield { type: 'content_block_stop', index }
}

const keyOf = (block: Block | undefined) =>
  block?.type === 'thinking' ? block.signature : block?.type === 'tool_use' ? block.id : ''

/** All that comes before the assistant message at `index`, apart from thinking and cache marks. */
function prefixOf({ system, tools }: Body, messages: Message[], index: number): string {
  const earlier = messages
    .slice(0, index)
    .map(({ blocks }) => blocks.filter(({ type }) => type !== 'thinking'))
  return JSON.stringify([textOf(system), tools, earlier], (key, value) =>
    key === 'cache_control' ? undefined : value,
  )
}

const STOP_REASONS = {
  'cut-off': 'max_tokens',
  refusal: 'refusal',
  filtered: 'refusal',
  pause: 'pause_turn',
} as const

export function anthropic(): Protocol<Body> {
  /** Each reply's blocks, by every signature and tool call id in it. */
  const replies = new Map<string, SentBlock[]>()
  const prefixes = new WeakMap<SentBlock[], string>()
  const pausedTexts = new Set<string>()

  function checkThinking(messages: Message[], { body, model, allowLostReasoning }: Call<Body>) {
    for (const [index, { blocks }] of messages.entries()) {
      for (const [place, block] of blocks.entries()) {
        if (block.type !== 'thinking') continue
        const invalid = `messages.${index}.content.${place}: Invalid \`signature\` in \`thinking\` block`
        const reply = replies.get(block.signature) ?? refuse(invalid)
        if (bindsThinking(model) && prefixes.get(reply) !== prefixOf(body, messages, index)) {
          refuse(`${invalid}. The block is bound to a different conversation.`)
        }
      }
    }
    const index = messages.findLastIndex(({ role }) => role === 'assistant')
    const blocks = messages[index]?.blocks ?? []
    const original = [...new Set(blocks.map((block) => replies.get(keyOf(block)) ?? []))].flat()
    if (!blocks.some(({ type }) => type === 'thinking')) {
      if (body.thinking?.type === 'enabled' && original[0]?.type === 'thinking') {
        refuse(
          `messages.${index}.content.0.type: Expected \`thinking\` or \`redacted_thinking\`, but found \`${blocks[0]?.type}\`. When \`thinking\` is enabled, a final \`assistant\` message must start with a thinking block.`,
        )
      }
      // The docs require the blocks in adaptive mode too, but name no error for a turn that has lost them all.
      if (allowLostReasoning) return
    }
    const place = original.findIndex((block, at) => {
      const back = blocks[at]
      return (
        block.type === 'thinking' &&
        !(back?.type === 'thinking' && back.signature === block.signature && back.thinking === block.thinking)
      )
    })
    if (place >= 0) {
      refuse(
        `messages.${index}.content.${place}: \`thinking\` or \`redacted_thinking\` blocks in the latest assistant message cannot be modified. These blocks must remain as they were in the original response.`,
      )
    }
  }

  return {
    errorBody,
    errorFrame: eventFrame(errorBody(529, 'Overloaded')),

    read(call, conversation) {
      const { system, tools = [], output_config } = call.body
      const messages = joinMessages(call.body.messages)
      const lastText = textOf(messages.at(-1)?.blocks)
      checkSettings(
        call,
        [...pausedTexts].some((text) => lastText.endsWith(text)),
      )
      readMessages(messages, conversation)
      checkThinking(messages, call)
      if (system) conversation.system.push(textOf(system))
      for (const tool of tools) {
        if ('input_schema' in tool) conversation.tools.push({ name: tool.name, schema: tool.input_schema })
      }
      conversation.schema = output_config?.format?.schema
    },

    write(call, { parts, usage: counts, ending }) {
      const display = thinkingDisplay(call)
      const content = parts.flatMap((part): SentBlock[] => {
        if ('text' in part) return [{ type: 'text', text: part.text }]
        if ('call' in part) {
          const input = JSON.parse(argumentText(part.args))
          return [
            { type: 'tool_use', id: newId('toolu_'), name: part.call, input, caller: { type: 'direct' } },
          ]
        }
        const thinking = display === 'summarized' ? part.reasoning : ''
        return display === 'off' ? [] : [{ type: 'thinking', thinking, signature: newId('sig') }]
      })
      for (const key of content.map(keyOf)) if (key) replies.set(key, content)
      const messages = joinMessages(call.body.messages)
      prefixes.set(
        content,
        prefixOf(call.body, messages, messages.findLastIndex(({ role }) => role === 'user') + 1),
      )
      if (ending === 'pause') pausedTexts.add(textOf(content))

      const { input = 0, output = 0, cached = 0, cacheWrite = 0, reasoning = 0 } = counts ?? {}
      const usage = {
        input_tokens: input - cached - cacheWrite,
        cache_read_input_tokens: cached,
        cache_creation_input_tokens: cacheWrite,
        output_tokens: output,
        output_tokens_details: { thinking_tokens: reasoning },
        server_tool_use: null,
      }
      const usual = content.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn'
      const stop_reason = ending ? STOP_REASONS[ending] : usual
      const delta: Anthropic.RawMessageDeltaEvent.Delta = {
        stop_reason,
        stop_details:
          stop_reason === 'refusal' ? { type: 'refusal', category: null, explanation: null } : null,
        stop_sequence: null,
        container: null,
      }
      const body: Omit<Anthropic.Message, 'content'> & { content: SentBlock[] } = {
        id: newId('msg_'),
        type: 'message',
        role: 'assistant',
        model: call.model,
        content,
        diagnostics: null,
        ...delta,
        usage: {
          ...usage,
          cache_creation: { ephemeral_5m_input_tokens: cacheWrite, ephemeral_1h_input_tokens: 0 },
          service_tier: 'standard',
          inference_geo: null,
          speed: null,
        },
      }
      // The counts in `message_delta` are totals, which replace those in `message_start`.
      const begun = { ...body.usage, output_tokens: 1, output_tokens_details: null }
      const events: (Anthropic.RawMessageStreamEvent | { type: 'ping' })[] = [
        {
          type: 'message_start',
          message: { ...body, content: [], stop_reason: null, stop_details: null, usage: begun },
        },
        { type: 'ping' },
        ...content.flatMap((block, index) => [...blockEvents(block, index)]),
        { type: 'message_delta', delta, usage },
        { type: 'message_stop' },
      ]
      return { body, frames: events.map(eventFrame) }
    },
  }
}
