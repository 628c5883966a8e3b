import type { LanguageModelV3GenerateResult, SharedV3Warning } from '@ai-sdk/provider'
import { type ProviderUsage, readProviderUsage } from '@/lib/domain/spend/provider-usage'
import { fieldsOf, toText } from '@/lib/values/json'
import { PROTOCOLS } from '@/lib/wire'
import { type Answer, answerOfBlocks } from '@/lib/wire/protocol'
import { describeWarning } from '../warnings'
import { withProviderParts } from './prompt'

export interface SdkAnswer extends Answer {
  warnings: string[]
}

/** The AI SDK writes 0 for a count that the provider left out, so the raw body comes first. */
function usageOf({ response, usage }: LanguageModelV3GenerateResult, readsBody: boolean): ProviderUsage {
  const read = readsBody ? PROTOCOLS.map((protocol) => protocol.readUsage(fieldsOf(response?.body))) : []
  const raw = read.find((each) => each.usage.input_tokens !== null)
  if (raw) return raw
  // AI SDK 5 gives plain numbers.
  const { inputTokens, outputTokens, cachedInputTokens, reasoningTokens } = fieldsOf(usage)
  const { total: input = inputTokens, cacheRead = cachedInputTokens, cacheWrite } = fieldsOf(inputTokens)
  const { total: output = outputTokens, reasoning = reasoningTokens } = fieldsOf(outputTokens)
  if (!input) return readProviderUsage(null)
  return readProviderUsage({
    input_tokens: input,
    output_tokens: output,
    reasoning_tokens: reasoning || null,
    input_tokens_details: { cached_tokens: cacheRead || null, cache_write_tokens: cacheWrite },
  })
}

/** The reply as the package read it. `readsBody` is false where the raw body is that of only its last request. */
export function answerOfResult(result: LanguageModelV3GenerateResult, { readsBody = true } = {}): Answer {
  const blocks = result.content.filter((part) => part.type !== 'tool-call' || !part.providerExecuted)
  const { raw, unified = result.finishReason } = fieldsOf(result.finishReason)
  const stop = { length: 'max_tokens', 'content-filter': 'refusal' }[toText(unified)]
  const answer = answerOfBlocks(blocks, toText(raw))
  return {
    ...(answer.stop || unified === 'other' || raw === 'pause_turn'
      ? answer
      : answerOfBlocks(blocks, stop ?? toText(unified))),
    model: result.response?.modelId ?? null,
    ...usageOf(result, readsBody),
  }
}

/** Adds what only the package can tell: the parts to send back, and the settings that it left out. */
export function completeAnswer(
  answer: Answer,
  result: LanguageModelV3GenerateResult | null,
  warnings: readonly SharedV3Warning[],
): SdkAnswer {
  return Object.assign(answer, {
    message: withProviderParts(answer.message, result?.content ?? []),
    warnings: [...new Set([...warnings, ...(result?.warnings ?? [])].map(describeWarning))],
  })
}
