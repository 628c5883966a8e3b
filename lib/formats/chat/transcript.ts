import { z } from 'zod'
import { countOf } from '@/lib/values/format'
import { isPlainObject } from '@/lib/values/json'
import { orNull, text } from '@/lib/values/lenient'
import type { Transcript, TranscriptContext, TranscriptFormat } from '../transcripts/transcript'
import { addMessages } from './add-messages'
import { isConversation, providerUsageSchema, toChatMessage } from '@/lib/wire/message'

const MESSAGE_LISTS = ['messages', 'conversation', 'conversations', 'history', 'trajectory', 'traj', 'input']

const label = orNull(z.union([z.string(), z.number()]).transform(String))
const envelopeSchema = z.object({
  model: text,
  instance_id: label,
  task_id: label,
  id: label,
  /** Anthropic keeps the system prompt beside the messages. */
  system: z.unknown().optional(),
  tools: orNull(z.array(z.object({ name: text, function: orNull(z.object({ name: text })) }))),
  usage: orNull(providerUsageSchema),
  response: z.unknown().optional(),
  choices: z.unknown().optional(),
})

function itemsOf(data: unknown): unknown[] | undefined {
  const lists = isPlainObject(data) ? MESSAGE_LISTS.map((key) => data[key]) : [data]
  return lists.find(isConversation)
}

function read(data: unknown, { episode, images, place, warn }: TranscriptContext): Transcript {
  const envelope = envelopeSchema.parse(isPlainObject(data) ? data : {})
  const { system, response, choices, usage, model } = envelope
  const items = itemsOf(data) ?? []
  const told = items.flatMap((item) => toChatMessage(item) ?? [])
  if (told.length < items.length) {
    warn(
      `${place}: ${countOf(items.length - told.length, 'entry', 'entries')} with no role will be in the original only.`,
    )
  }
  // Beside a request's reply, the usage is that one call's and no total.
  const reply = toChatMessage(
    choices ? { choices, usage: isPlainObject(data) && data.usage, model } : response,
  )
  const prompt = system ? toChatMessage({ role: 'system', content: system }) : null
  const tools = (envelope.tools ?? []).flatMap((tool) => tool.function?.name ?? tool.name ?? [])
  addMessages(episode, [prompt ?? [], told, reply ?? []].flat(), { images, tools })
  return {
    agent: { model, harness: null, version: null },
    totals: (!choices && usage) || {},
    taskName: envelope.instance_id ?? envelope.task_id ?? envelope.id,
  }
}

export const chatTranscript: TranscriptFormat = {
  name: 'chat messages',
  matches: (data) => itemsOf(data) !== undefined,
  read,
}
