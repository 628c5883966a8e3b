import { fieldsOf, objectsIn, toText } from '@/lib/values/json'
import { decodeJson } from '@/lib/wire/logged-call'
import type { Span } from '../../spans/span'
import { type Attributes, firstOf, listIn, textIn } from '../attributes'
import { costIn, type Dialect, type SpanEvent, usageIn } from './dialect'

// OpenTelemetry's conventions for generative AI, old and new, and where frameworks put what those leave open.

const usageNames = (...names: string[]): string[] => names.map((name) => `gen_ai.usage.${name}`)

const USAGE = {
  input: usageNames('input_tokens', 'prompt_tokens'),
  output: usageNames('output_tokens', 'completion_tokens'),
  total: [...usageNames('total_tokens'), 'llm.usage.total_tokens'],
  cacheRead: usageNames('cache_read.input_tokens', 'cache_read_input_tokens', 'details.cache_read_tokens'),
  cacheWrite: usageNames('cache_creation.input_tokens', 'cache_creation_input_tokens'),
  reasoning: usageNames('reasoning.output_tokens', 'reasoning_tokens', 'details.reasoning_tokens'),
}
const INPUTS = [
  'gen_ai.input.messages',
  'gen_ai.prompt',
  'gen_ai.tool.call.arguments',
  'gen_ai.tool.args', // any-agent
  'tool_arguments', // Pydantic AI
  'traceloop.entity.input', // OpenLLMetry
  'input.value',
]
const OUTPUTS = [
  'gen_ai.output.messages',
  'gen_ai.completion',
  'gen_ai.tool.call.result',
  'gen_ai.output',
  'tool_response',
  'final_result',
  'traceloop.entity.output',
  'output.value',
]
/** Google's ADK. It writes those of a model on a tool's span too, empty. */
const ADK = { model: ['llm_request', 'llm_response'], other: ['tool_call_args', 'tool_response'] }

const KINDS: readonly [RegExp, Span['kind']][] = [
  [/^(chat|(text_)?completions?|generate_content|(call_)?llm|responses?)$/, 'model'],
  [/^embed/, 'embedding'],
  [/^((execute_)?tool|retriev(al|er))$/, 'tool'],
  [/agent|chain|workflow|task|step|loop/, 'other'],
]

/** Where no operation is named, or an unknown one, a span that names a model is a call to it. */
function kindOf(attributes: Attributes): Span['kind'] {
  const names = ['langsmith.span.kind', 'gen_ai.operation.name', 'llm.request.type', 'traceloop.span.kind']
  const operation = textIn(attributes, ...names)?.toLowerCase() ?? ''
  const known = KINDS.find(([pattern]) => pattern.test(operation))?.[1]
  if (known) return known
  if (attributes['gen_ai.tool.name']) return 'tool'
  return firstOf(attributes, 'gen_ai.request.model', 'gen_ai.response.model') ? 'model' : 'other'
}

function flattenedMessages(attributes: Attributes, prefix: string, role: string): unknown {
  return listIn(attributes, prefix)?.map((message) => ({
    role,
    ...message,
    content: message.role === 'tool' ? message.content : partsOrText(message.content),
    tool_calls: listIn(message, 'tool_calls') ?? undefined,
  }))
}

/** A list of parts is written as JSON text, and so is a reply that is itself JSON. */
function partsOrText(content: unknown): unknown {
  const parts = decodeJson(content)
  return objectsIn(parts).some((part) => /^(text|image|tool_)/.test(toText(part.type))) ? parts : content
}

/** Before the messages became attributes, each was an event. */
function messagesOfEvents(events: readonly SpanEvent[], pattern: RegExp): unknown {
  const messages = events.flatMap(({ name, attributes }) => {
    const match = pattern.exec(name)
    if (!match) return []
    const body = fieldsOf(decodeJson(attributes['gen_ai.event.content']) ?? attributes)
    const said = decodeJson(body.message) ?? body
    const { content = said === body ? null : said, tool_calls, id } = fieldsOf(said)
    const { finish_reason } = body
    const role = match[1] ?? 'assistant'
    return {
      role,
      content: partsOrText(content),
      tool_calls: decodeJson(tool_calls),
      tool_call_id: id,
      finish_reason,
    }
  })
  return messages.length > 0 ? messages : undefined
}

/** any-agent gives a reply's tool calls as a list of its own shape. */
function withToolCalls(output: unknown): unknown {
  const calls = toText(output).includes('"tool.name"') ? objectsIn(decodeJson(output)) : []
  const tool_calls = calls.map((call) => ({ name: call['tool.name'], arguments: call['tool.args'] }))
  return calls.length > 0 ? { role: 'assistant', tool_calls } : output
}

export const genAiDialect = ((own, { events }) => {
  const details = events.filter(({ name }) => /^gen_ai\.(content\.|client\.inference\.)/.test(name))
  const attributes: Attributes = details.reduce((all, event) => ({ ...event.attributes, ...all }), own)
  const kind = kindOf(attributes)
  const [adkInput, adkOutput] = ADK[kind === 'model' ? kind : 'other'].map(
    (name) => `gcp.vertex.agent.${name}`,
  )
  const totals = [...usageNames('cost', 'total_cost'), 'operation.cost']
  return {
    kind,
    name: textIn(attributes, 'gen_ai.tool.name', 'traceloop.entity.name'),
    callId: textIn(attributes, 'gen_ai.tool.call.id'),
    input:
      firstOf(attributes, ...INPUTS, adkInput!) ??
      flattenedMessages(attributes, 'gen_ai.prompt', 'user') ??
      messagesOfEvents(events, /^gen_ai\.(system|user|assistant|tool)\.message$/),
    output:
      withToolCalls(firstOf(attributes, ...OUTPUTS, adkOutput!)) ??
      flattenedMessages(attributes, 'gen_ai.completion', 'assistant') ??
      messagesOfEvents(events, /^gen_ai\.choice$/),
    instructions: attributes['gen_ai.system_instructions'],
    tools: attributes['gen_ai.tool.definitions'] ?? listIn(attributes, 'llm.request.functions'),
    model: textIn(attributes, 'gen_ai.response.model', 'gen_ai.request.model'),
    finishReason: textIn(attributes, 'gen_ai.response.finish_reasons'),
    usage: usageIn(attributes, USAGE, costIn(attributes, totals, usageNames('input_cost', 'output_cost'))),
  }
}) satisfies Dialect
