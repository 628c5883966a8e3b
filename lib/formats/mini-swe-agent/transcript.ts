import { z } from 'zod'
import type { ExecutionResult } from '@/lib/domain/trial/execution'
import { fieldsOf, isPlainObject, toText } from '@/lib/values/json'
import { addMessages } from '../chat/add-messages'
import { type ChatMessage, toChatMessage } from '@/lib/wire/message'
import { checkShape } from '../files/parse'
import { amount, count, orNull, text } from '@/lib/values/lenient'
import { providerFailureIn } from '../import/provider-failure'
import type { Transcript, TranscriptContext, TranscriptFormat } from '../transcripts/transcript'

const extraSchema = orNull(
  z.object({
    cost: amount,
    timestamp: z.unknown().optional(),
    response: orNull(
      z.object({
        id: text,
        model: text,
        created: z.unknown().optional(),
        usage: z.unknown().optional(),
        choices: orNull(z.array(z.object({ finish_reason: text }))),
      }),
    ),
  }),
)

const documentSchema = z.object({
  instance_id: text,
  info: z.object({
    exit_status: text,
    submission: text,
    mini_version: text,
    model_stats: orNull(z.object({ instance_cost: amount, api_calls: count })),
    config: orNull(
      z.object({
        agent: orNull(z.object({ cost_limit: amount, step_limit: count })),
        model: orNull(z.object({ model_name: text })),
      }),
    ),
  }),
  messages: z.array(z.looseObject({ extra: extraSchema })),
})
type Document = z.infer<typeof documentSchema>

function messagesOf({ messages }: Document): ChatMessage[] {
  const read = messages.flatMap(({ extra, ...message }) => {
    const { id, model, usage, created, choices } = extra?.response ?? {}
    const finish_reason = choices?.[0]?.finish_reason
    const timestamp = extra?.timestamp ?? created
    return toChatMessage({ id, model, usage, timestamp, finish_reason, cost: extra?.cost, ...message }) ?? []
  })
  // Without tool calls, a command's output comes back in the user's name.
  return read.map((message, index) => {
    const previous = read[index - 1]
    const isPlain = message.role === 'user' && !message.isPiece
    const isOutput = isPlain && previous?.role === 'assistant' && !previous.tool_calls?.length
    return isOutput ? { ...message, role: 'tool' } : message
  })
}

function endingOf({
  exit_status,
  submission,
  model_stats,
  config,
}: Document['info']): Partial<ExecutionResult> {
  if (!exit_status) return {}
  if (exit_status === 'Submitted')
    return { stop_reason: 'agent_finished', ...(submission && { output: submission }) }
  if (exit_status === 'TimeExceeded') return { stop_reason: 'max_seconds', truncated: true }
  if (exit_status === 'LimitsExceeded') {
    const reached = (used?: number | null, limit?: number | null): boolean =>
      (used ?? 0) >= (limit || Infinity)
    if (reached(model_stats?.instance_cost, config?.agent?.cost_limit))
      return { stop_reason: 'max_cost', truncated: true }
    const isOutOfSteps = reached(model_stats?.api_calls, config?.agent?.step_limit)
    return { stop_reason: isOutOfSteps ? 'max_turns' : null, truncated: true }
  }
  // Any other status is the name of an exception.
  const error_message = [exit_status, submission].filter(Boolean).join(': ')
  const error_code = providerFailureIn(exit_status)
  return { stop_reason: 'error', error_message, ...(error_code && { status: 'failed', error_code }) }
}

function read(data: unknown, { episode, images, place }: TranscriptContext): Transcript {
  const document = checkShape(documentSchema, data, () => place)
  const { info } = document
  const messages = messagesOf(document)
  addMessages(episode, messages, { images })
  // The file is saved after every step, and its first response's id stays the same as it grows.
  const firstReply = messages.find(({ role }) => role === 'assistant')
  const identity = firstReply?.id ? [document.instance_id, firstReply] : undefined
  const { model, environment } = fieldsOf(fieldsOf(fieldsOf(data).info).config)
  return {
    agent: {
      model: info.config?.model?.model_name ?? null,
      harness: 'mini-swe-agent',
      version: info.mini_version,
    },
    totals: { cost_usd: info.model_stats?.instance_cost },
    calls: info.model_stats?.api_calls,
    taskName: document.instance_id,
    ending: identity && !info.exit_status ? null : endingOf(info),
    identity,
    metadata: { exit_status: info.exit_status, model, environment },
  }
}

export const miniSweAgentTranscript: TranscriptFormat = {
  name: 'mini-swe-agent',
  matches: (data) =>
    isPlainObject(data) &&
    isPlainObject(data.info) &&
    Array.isArray(data.messages) &&
    (toText(data.trajectory_format).startsWith('mini-swe-agent') || 'model_stats' in data.info),
  read,
}
