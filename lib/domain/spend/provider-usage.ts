import { z } from 'zod'
import { MAX_REPORTED } from '@/lib/values/scalars'
import type { CallUsage } from './usage'

// A figure that is absent or makes no sense is unreported, which is no reason to lose a reply that was paid for.
const figure = z.number().nonnegative().max(MAX_REPORTED).nullable().default(null).catch(null)
const count = figure.transform((value) => (value === null ? null : Math.trunc(value)))

const inputDetails = z.object({ cached_tokens: count, cache_write_tokens: count }).nullish().catch(null)
const outputDetails = z.object({ reasoning_tokens: count, thinking_tokens: count }).nullish().catch(null)

const rawUsageSchema = z.object({
  prompt_tokens: count,
  input_tokens: count,
  completion_tokens: count,
  output_tokens: count,
  total_tokens: count,
  prompt_tokens_details: inputDetails,
  input_tokens_details: inputDetails,
  completion_tokens_details: outputDetails,
  output_tokens_details: outputDetails,
  reasoning_tokens: count,
  /** Together and Moonshot. */
  cached_tokens: count,
  /** DeepSeek. */
  prompt_cache_hit_tokens: count,
  /** Mistral. */
  num_cached_tokens: count,
  /** An Agent's service. */
  cached_input_tokens: count,
  /** Anthropic, and gateways in front of it. */
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
  cache_creation: z.object({ ephemeral_1h_input_tokens: count }).nullish().catch(null),
  cost: figure,
  cost_usd: figure,
  is_byok: z.boolean().default(false).catch(false),
  cost_details: z.object({ upstream_inference_cost: figure }).nullish().catch(null),
})
type RawUsage = z.infer<typeof rawUsageSchema>

export interface ProviderUsage {
  usage: CallUsage
  /** The input tokens that were written to a cache, which have prices of their own. */
  cacheWrites: { total: number; forAnHour: number }
}

/** One figure under several names, of which a gateway may fill the usual one with 0. */
function largest(...figures: (number | null | undefined)[]): number | null {
  const known = figures.filter((each) => typeof each === 'number')
  return known.length > 0 ? Math.max(...known) : null
}

/** Anthropic leaves the cache out of the input. A gateway may have added it, which the other figures tell. */
function wholeInput(raw: RawUsage, output: number | null): number | null {
  const input = raw.prompt_tokens ?? raw.input_tokens
  if (input === null) return null
  const cache = (raw.cache_read_input_tokens ?? 0) + (raw.cache_creation_input_tokens ?? 0)
  const isAnthropics = raw.prompt_tokens === null && !raw.input_tokens_details && !raw.prompt_tokens_details
  const isApart = isAnthropics || cache > input || raw.total_tokens === input + cache + (output ?? 0)
  return isApart ? input + cache : input
}

/** xAI reports reasoning beside the completion, and Gemini only inside the total. Both bill it as output. */
function wholeOutput(
  { output, reasoning }: Record<'output' | 'reasoning', number | null>,
  input: number | null,
  total: number | null,
): Pick<CallUsage, 'output_tokens' | 'reasoning_tokens'> {
  if (input === null || !total) {
    const isApart = output !== null && reasoning !== null && reasoning > output
    return { output_tokens: isApart ? output + reasoning : output, reasoning_tokens: reasoning }
  }
  const rest = total - input - (output ?? 0)
  if (rest <= 0) return { output_tokens: output, reasoning_tokens: reasoning }
  return { output_tokens: total - input, reasoning_tokens: output === null ? reasoning : reasoning || rest }
}

/** On your own provider key, OpenRouter's `cost` is only its fee, and the provider bills the rest. */
function costOf({ is_byok, cost, cost_usd, cost_details }: RawUsage): number | null {
  if (!is_byok) return cost_usd ?? cost
  const upstream = cost_details?.upstream_inference_cost ?? null
  return upstream === null ? null : upstream + (cost ?? 0)
}

/** Reads a `usage` object of OpenAI's chat or Responses API, of a compatible server, or of Anthropic. */
export function readProviderUsage(given: unknown): ProviderUsage {
  const raw = rawUsageSchema.safeParse(given).data ?? rawUsageSchema.parse({})
  const inputs = raw.prompt_tokens_details ?? raw.input_tokens_details
  const outputs = raw.completion_tokens_details ?? raw.output_tokens_details
  const output = raw.completion_tokens ?? raw.output_tokens
  const reasoning = largest(outputs?.reasoning_tokens, outputs?.thinking_tokens, raw.reasoning_tokens)
  const input = wholeInput(raw, output)
  return {
    usage: {
      input_tokens: input,
      ...wholeOutput({ output, reasoning }, input, raw.total_tokens),
      cached_input_tokens: largest(
        inputs?.cached_tokens,
        raw.cached_tokens,
        raw.prompt_cache_hit_tokens,
        raw.num_cached_tokens,
        raw.cached_input_tokens,
        raw.cache_read_input_tokens,
      ),
      cost_usd: costOf(raw),
    },
    cacheWrites: {
      total: largest(inputs?.cache_write_tokens, raw.cache_creation_input_tokens) ?? 0,
      forAnHour: raw.cache_creation?.ephemeral_1h_input_tokens ?? 0,
    },
  }
}
