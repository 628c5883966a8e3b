import { z } from 'zod'
import { type EpisodeRecord, episodeRecordSchema } from '@/lib/domain/trial/episode'
import { type ExecutionResult, stopReasonSchema } from '@/lib/domain/trial/execution'
import { toText } from '@/lib/values/json'
import { EpisodeBuilder } from '../import/episode-builder'
import { count, keyword, orNull, text } from '@/lib/values/lenient'

const toolCallSchema = z.object({ id: text, name: z.string(), arguments: z.unknown().optional() })

const messageSchema = z.object({
  role: keyword.pipe(z.enum(['system', 'user', 'assistant', 'tool'])),
  content: z.unknown().default(null),
  tool_calls: orNull(z.record(z.string(), toolCallSchema)),
  tool_call_id: text,
  model: text,
})

const chatSchema = z.object({ output: z.unknown().optional(), messages: z.array(messageSchema), model: text })

/** What our own Verifiers are given. */
const ownEvidenceSchema = z.object({
  output: z.unknown().default(null),
  episode: z
    .array(episodeRecordSchema)
    .refine((records) => records.every(({ sequence }, at) => sequence === at + 1)),
  stop_reason: orNull(stopReasonSchema),
  terminated: orNull(z.boolean()),
  truncated: orNull(z.boolean()),
  turns: count,
})

export interface Transcript {
  records: EpisodeRecord[]
  /** The model under test, where the evidence names it. */
  model: string | null
  facts: Partial<ExecutionResult>
}

function transcribe({ output, messages, model }: z.infer<typeof chatSchema>): Transcript {
  const episode = new EpisodeBuilder()
  for (const message of messages) {
    const { role, content } = message
    if (role === 'tool') episode.result({ observation: content, callId: message.tool_call_id })
    else if (role !== 'assistant') episode.message(role, content)
    else {
      const toolCalls = Object.entries(message.tool_calls ?? {}).map(([id, call]) => ({
        id: call.id ?? id,
        type: 'function' as const,
        function: { name: call.name, arguments: toText(call.arguments) },
      }))
      episode.reply({ text: toText(content), toolCalls, model: message.model })
    }
  }
  const last = messages.findLast(({ role }) => role === 'assistant')
  const facts = { output: output ?? last?.content ?? null, turns: episode.turns }
  return { records: episode.records, model: model ?? last?.model ?? null, facts }
}

/** Evidence has no type tag. Whatever is not a conversation is the Agent's output, as it is. */
export function transcriptOf(evidence: unknown): Transcript {
  const own = ownEvidenceSchema.safeParse(evidence).data
  if (own) {
    const { episode: records, ...facts } = own
    return { records, model: records.find((record) => record.kind === 'model.call')?.model ?? null, facts }
  }
  const chat = chatSchema.safeParse(evidence).data
  if (chat?.messages.length) return transcribe({ ...chat, output: 'output' in chat ? chat.output : evidence })
  const message = messageSchema.safeParse(evidence).data
  if (message?.role === 'assistant' && (message.content !== null || message.tool_calls)) {
    return transcribe({ messages: [message], model: null })
  }
  return { records: [], model: null, facts: { output: evidence } }
}
