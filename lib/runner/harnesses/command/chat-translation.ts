import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { REASONING_LEVELS } from '@/lib/contracts/harness'
import type { Message } from '@/lib/domain/trial/episode'
import { fieldsOf, objectsIn, stringifyJson } from '@/lib/values/json'
import { orUnset } from '@/lib/values/lenient'
import { assistantMessage } from '@/lib/wire/conversation'
import type { Answer, Fields } from '@/lib/wire/protocol'
import { END_OF_STREAM } from '@/lib/wire/protocols/chat-stream'
import type { ClientCall, ClientReply } from '../../execution/forwarded-calls'
import type { Ask } from '../../execution/harness-agent'
import type { CallRequest } from '../../models/model'
import { EVENT_STREAM } from './http-messages'

const objectSchema = z.record(z.string(), z.unknown())
const figure = orUnset(z.number())

const settingsSchema = z.object({
  tool_choice: orUnset(
    z.union([z.enum(['auto', 'none', 'required']), z.object({ function: z.object({ name: z.string() }) })]),
  ),
  response_format: orUnset(
    z.object({ type: z.string(), json_schema: orUnset(z.object({ schema: objectSchema })) }),
  ),
  temperature: figure,
  top_p: figure,
  max_tokens: figure,
  max_completion_tokens: figure,
  seed: figure,
  presence_penalty: figure,
  frequency_penalty: figure,
  reasoning_effort: orUnset(z.enum(REASONING_LEVELS)),
  stop: orUnset(z.union([z.string(), z.array(z.string())])),
  stream_options: orUnset(z.object({ include_usage: z.boolean() })),
})
const TRANSLATED = [...Object.keys(settingsSchema.shape), 'model', 'messages', 'tools', 'stream']

/** Other providers have no equivalent for these, and would refuse them. Any other field goes on as it is. */
const CHAT_ONLY =
  `audio function_call functions logit_bias logprobs metadata modalities moderation n parallel_tool_calls
  prediction prompt_cache_key prompt_cache_options prompt_cache_retention safety_identifier service_tier store
  top_logprobs user verbosity web_search_options`.split(/\s+/)

function settingsOf(chat: z.infer<typeof settingsSchema>, body: Fields): Omit<CallRequest, 'messages'> {
  const { tool_choice, response_format: format, stop, seed } = chat
  const others = Object.entries(body).filter(([name, value]) => value !== null && !TRANSLATED.includes(name))
  const passed = others.filter(([name]) => !CHAT_ONLY.includes(name))
  return {
    toolChoice: typeof tool_choice === 'object' ? tool_choice.function : tool_choice,
    json: format?.json_schema?.schema ?? (format?.type === 'json_object' || undefined),
    temperature: chat.temperature,
    topP: chat.top_p,
    maxOutputTokens: chat.max_completion_tokens ?? chat.max_tokens,
    reasoning: chat.reasoning_effort,
    stopSequences: typeof stop === 'string' ? [stop] : stop,
    sdkOptions: { seed, presencePenalty: chat.presence_penalty, frequencyPenalty: chat.frequency_penalty },
    extraBody: passed.length > 0 ? Object.fromEntries(passed) : undefined,
    unsent: [
      ...others.map(([name]) => name).filter((name) => CHAT_ONLY.includes(name)),
      ...(objectsIn(body.tools).some((tool) => fieldsOf(tool.function).strict) ? ['tools.strict'] : []),
    ],
  }
}

function usageOf({ usage }: Answer): Fields | undefined {
  const { input_tokens, output_tokens, cached_input_tokens } = usage
  if (input_tokens === null || output_tokens === null) return undefined
  return {
    prompt_tokens: input_tokens,
    completion_tokens: output_tokens,
    total_tokens: input_tokens + output_tokens,
    ...(cached_input_tokens !== null && { prompt_tokens_details: { cached_tokens: cached_input_tokens } }),
  }
}

function replyOf(
  answer: Answer,
  { isStream, wantsUsage }: { isStream: boolean; wantsUsage: boolean },
): ClientReply {
  const { text, toolCalls, finishReason: finish_reason, model } = answer
  const head = { id: `chatcmpl-${randomUUID()}`, created: Math.floor(Date.now() / 1000), model }
  const message = assistantMessage(text, toolCalls)
  const usage = usageOf(answer)
  if (!isStream) {
    const body = stringifyJson({
      ...head,
      object: 'chat.completion',
      usage,
      choices: [{ index: 0, message, finish_reason }],
    })
    return { status: 200, headers: { 'content-type': 'application/json' }, body }
  }
  const delta = { ...message, tool_calls: message.tool_calls?.map((call, index) => ({ ...call, index })) }
  const chunks = [
    { choices: [{ index: 0, delta, finish_reason: null }] },
    { choices: [{ index: 0, delta: {}, finish_reason }] },
    ...(wantsUsage ? [{ choices: [], usage }] : []),
  ].map((chunk) => stringifyJson({ ...head, object: 'chat.completion.chunk', ...chunk }))
  const body = [...chunks, END_OF_STREAM].map((data) => `data: ${data}\n\n`).join('')
  return { status: 200, headers: { 'content-type': EVENT_STREAM }, body }
}

/** Serves one execution's chat completions from a model that speaks another protocol. */
export class ChatTranslation {
  /** Providers want their signed reasoning back with a tool's result, and chat has no place for it. */
  private readonly partsByCallId = new Map<string | undefined, unknown>()

  constructor(private readonly ask: Ask) {}

  async serve(
    { messages, tools, wantsStream, abandoned }: ClientCall['request'],
    body: Fields,
  ): Promise<ClientReply> {
    const chat = settingsSchema.parse(body)
    const answer = await this.ask({
      ...settingsOf(chat, body),
      tools,
      abandoned,
      messages: messages.map((each) => this.withParts(each)),
    })
    const [call] = answer.toolCalls
    if (call) this.partsByCallId.set(call.id, answer.message.provider_parts)
    return replyOf(answer, { isStream: wantsStream, wantsUsage: chat.stream_options?.include_usage === true })
  }

  private withParts(message: Message): Message {
    const provider_parts = this.partsByCallId.get(message.tool_calls?.[0]?.id)
    return provider_parts ? { ...message, provider_parts } : message
  }
}
