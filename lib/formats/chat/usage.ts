import { z } from 'zod'
import type { CallUsage } from '@/lib/domain/spend/usage'
import { amount, count, orNull } from '../import/lenient'

const inputDetails = orNull(z.object({ cached_tokens: count }))
const outputDetails = orNull(z.object({ reasoning_tokens: count, thinking_tokens: count }))

/** A `usage` object of OpenAI's chat or Responses API, or of Anthropic's. */
export const providerUsageSchema = z
  .object({
    prompt_tokens: count,
    input_tokens: count,
    completion_tokens: count,
    output_tokens: count,
    prompt_tokens_details: inputDetails,
    input_tokens_details: inputDetails,
    cached_tokens: count,
    prompt_cache_hit_tokens: count,
    cache_read_input_tokens: count,
    cache_creation_input_tokens: count,
    completion_tokens_details: outputDetails,
    output_tokens_details: outputDetails,
    reasoning_tokens: count,
    cost: amount,
    cost_usd: amount,
  })
  .transform((usage): CallUsage => {
    const { input_tokens: input, cache_read_input_tokens: read } = usage
    const inputs = usage.prompt_tokens_details ?? usage.input_tokens_details
    const outputs = usage.completion_tokens_details ?? usage.output_tokens_details
    // Anthropic alone leaves what was read from the cache, or written to it, out of the input.
    const cache = inputs ? 0 : (read ?? 0) + (usage.cache_creation_input_tokens ?? 0)
    return {
      input_tokens: usage.prompt_tokens ?? (input === null ? null : input + cache),
      output_tokens: usage.completion_tokens ?? usage.output_tokens,
      cached_input_tokens:
        inputs?.cached_tokens ?? usage.cached_tokens ?? usage.prompt_cache_hit_tokens ?? read,
      reasoning_tokens: outputs?.reasoning_tokens ?? outputs?.thinking_tokens ?? usage.reasoning_tokens,
      cost_usd: usage.cost ?? usage.cost_usd,
    }
  })
