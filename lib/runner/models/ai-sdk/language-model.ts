import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3Content,
  LanguageModelV3FinishReason,
  LanguageModelV3GenerateResult,
  LanguageModelV3StreamPart,
  LanguageModelV3Usage,
} from '@ai-sdk/provider'
import { isTruncation } from '@/lib/domain/trial/model-stop'
import { stringifyJson } from '@/lib/values/json'
import type { Answer } from '@/lib/wire/protocol'
import type { CallRequest, PricedAnswer } from '../model'
import { unlessAborted } from '../unless-aborted'
import { PROVIDER, requestOf } from './request'

const FINISH_REASONS = new Map<string | null, LanguageModelV3FinishReason['unified']>([
  ['stop', 'stop'],
  ['tool_calls', 'tool-calls'],
])

function contentOf({ reasoning, text, toolCalls, message }: Answer): LanguageModelV3Content[] {
  const content: LanguageModelV3Content[] = []
  if (reasoning) content.push({ type: 'reasoning', text: reasoning })
  if (text) content.push({ type: 'text', text })
  const providerMetadata = { [PROVIDER]: { message: stringifyJson(message) } }
  for (const { id, function: called } of toolCalls) {
    const { name: toolName, arguments: input } = called
    content.push({ type: 'tool-call', toolCallId: id, toolName, input, providerMetadata })
  }
  return content
}

function usageOf({ usage, cacheWrites }: Answer): LanguageModelV3Usage {
  return {
    inputTokens: {
      total: usage.input_tokens ?? undefined,
      noCache: undefined,
      cacheRead: usage.cached_input_tokens ?? undefined,
      cacheWrite: cacheWrites.total || undefined,
    },
    outputTokens: {
      total: usage.output_tokens ?? undefined,
      text: undefined,
      reasoning: usage.reasoning_tokens ?? undefined,
    },
  }
}

/** Some compatible servers end a reply that calls tools with `stop`, or with no reason. */
function finishReasonOf({ finishReason, toolCalls, stop }: Answer): LanguageModelV3FinishReason {
  const raw = finishReason ?? undefined
  if (isTruncation(stop)) return { unified: 'length', raw }
  if (stop === 'refusal') return { unified: 'content-filter', raw }
  const unified = FINISH_REASONS.get(finishReason ?? 'stop') ?? 'other'
  const callsTools = unified === 'stop' && toolCalls.length > 0
  return { unified: callsTools ? 'tool-calls' : unified, raw }
}

function* partsOf(result: LanguageModelV3GenerateResult): Generator<LanguageModelV3StreamPart> {
  yield { type: 'stream-start', warnings: result.warnings }
  yield { type: 'response-metadata', modelId: result.response?.modelId }
  for (const part of result.content) {
    if (part.type === 'text' || part.type === 'reasoning') {
      const { type: id, text } = part
      yield { type: `${id}-start`, id }
      yield { type: `${id}-delta`, id, delta: text }
      yield { type: `${id}-end`, id }
    } else yield part
  }
  yield { type: 'finish', usage: result.usage, finishReason: result.finishReason }
}

/** The AI SDK retries only its own `APICallError`. Ours pass through it, so its retries never multiply ours. */
export function toLanguageModel(
  modelId: string,
  complete: (request: CallRequest) => Promise<PricedAnswer>,
): LanguageModelV3 {
  async function doGenerate(options: LanguageModelV3CallOptions): Promise<LanguageModelV3GenerateResult> {
    const abandoned = options.abortSignal
    const answer = await unlessAborted(() => complete({ ...requestOf(options), abandoned }), abandoned)
    return {
      content: contentOf(answer),
      finishReason: finishReasonOf(answer),
      usage: usageOf(answer),
      response: { modelId: answer.model ?? undefined },
      warnings: (answer.warnings ?? []).map((message) => ({ type: 'other', message })),
    }
  }

  return {
    specificationVersion: 'v3',
    provider: PROVIDER,
    modelId,
    supportedUrls: { 'image/*': [/^https?:\/\//] },
    doGenerate,
    async doStream(options) {
      const result = await doGenerate(options)
      const stream = new ReadableStream<LanguageModelV3StreamPart>({
        start(controller) {
          for (const part of partsOf(result)) controller.enqueue(part)
          controller.close()
        },
      })
      return { stream }
    },
  }
}
