import { z } from 'zod'
import { type CallUsage, UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import { EPISODE_SCHEMA, type Message, type ToolCall } from '@/lib/domain/trial/episode'
import { isPlainObject, toText } from '@/lib/values/json'
import { amount, cost, count, numberOrNull, orNull, text, time } from '@/lib/values/lenient'
import { toArgumentsObject } from '@/lib/domain/trial/tool-arguments'

type Row = Record<string, unknown>

export const FINISH_KIND = 'agent.finish'
export const COMPACTION_KIND = 'context.compaction'

const object = orNull(z.record(z.string(), z.unknown()))
const flag = orNull(z.boolean())
const turn = orNull(z.int32().positive())

const usageSchema = z
  .object({
    input_tokens: count,
    output_tokens: count,
    cached_input_tokens: count,
    reasoning_tokens: count,
    cost_usd: cost,
  })
  .catch(UNREPORTED_CALL)

export function callUsageOf(row: Row): CallUsage {
  return usageSchema.parse(row.usage)
}

function objectsOf(value: unknown): Row[] {
  return Array.isArray(value) ? value.filter(isPlainObject) : []
}

function toolCallsOf(value: unknown, sequence: number): ToolCall[] {
  return objectsOf(value).map((call, index) => {
    const called = isPlainObject(call.function) ? call.function : call
    return {
      ...call,
      id: text.parse(call.id) ?? `call-${sequence}-${index}`,
      type: 'function',
      function: { name: toText(called.name), arguments: toText(called.arguments) },
    }
  })
}

function messagesOf(value: unknown, sequence: number): Message[] {
  return objectsOf(value).map(({ role, tool_calls, tool_call_id, ...rest }) => ({
    role: toText(role),
    ...rest,
    ...(Array.isArray(tool_calls) && { tool_calls: toolCallsOf(tool_calls, sequence) }),
    ...(typeof tool_call_id === 'string' && { tool_call_id }),
  }))
}

function observed(row: Row): Row {
  return {
    observation: row.observation ?? null,
    info: object.parse(row.info) ?? {},
    view: object.parse(row.view),
  }
}

function step(row: Row): Row {
  return {
    ...observed(row),
    kind: 'environment.step',
    action: toText(row.action),
    arguments: toArgumentsObject(toText(row.arguments)),
    tool_call_id: text.parse(row.tool_call_id) ?? undefined,
    reward: numberOrNull().parse(row.reward),
    terminated: flag.parse(row.terminated),
    truncated: flag.parse(row.truncated),
  }
}

function modelCall(row: Row, sequence: number): Row {
  const messages = messagesOf(row.messages, sequence)
  const messages_offset = count.parse(row.messages_offset) ?? 0
  return {
    model: text.parse(row.model),
    messages,
    messages_offset,
    message_count: count.parse(row.message_count) ?? messages_offset + messages.length,
    tools: Array.isArray(row.tools) ? row.tools.map((tool) => toText(tool)) : [],
    text: toText(row.text),
    ...('reasoning' in row && { reasoning: toText(row.reasoning) || null }),
    tool_calls: toolCallsOf(row.tool_calls, sequence),
    finish_reason: text.parse(row.finish_reason),
    usage: callUsageOf(row),
  }
}

function finish({ summary = null, content, tool_call_id }: Row): Row {
  const call = { action: 'finish', arguments: { summary }, observation: content, tool_call_id }
  return { ...step(call), source_kind: FINISH_KIND }
}

function compaction({ summary }: Row): Row {
  const content = ['The context was compacted.', toText(summary)].filter(Boolean).join('\n\n')
  return { kind: 'message', role: 'system', content, source_kind: COMPACTION_KIND }
}

/** The fields that each kind needs. Kinds that we lack become the nearest of ours, and keep their own keys. */
const FIELDS_BY_KIND = new Map<unknown, (row: Row, sequence: number) => Row>([
  ['environment.reset', observed],
  ['environment.step', step],
  ['model.call', modelCall],
  ['message', ({ role, content = null }) => ({ role: toText(role), content })],
  [FINISH_KIND, finish],
  [COMPACTION_KIND, compaction],
])

export function isEpisodeRow(value: unknown): value is Row {
  return isPlainObject(value) && FIELDS_BY_KIND.has(value.kind)
}

/** The row in the shape of our records, which is yet to be checked. `parent` is left to the caller. */
export function completeRow({ parent, ...row }: Row, sequence: number): Row {
  return {
    ...row,
    schema: EPISODE_SCHEMA,
    sequence,
    turn: turn.parse(row.turn),
    started_at: time.parse(row.started_at),
    ended_at: time.parse(row.ended_at),
    duration_ms: amount.parse(row.duration_ms),
    error: toText(row.error) || null,
    ...FIELDS_BY_KIND.get(row.kind)?.(row, sequence),
  }
}
