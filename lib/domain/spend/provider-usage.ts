import { fieldsOf, isPlainObject } from '@/lib/values/json'
import { MAX_REPORTED } from '@/lib/values/scalars'
import type { CallUsage } from './usage'

type RawUsage = Record<string, unknown>

/** A figure that is absent or makes no sense is unreported, which is no reason to lose a reply that was paid for. */
function figure(value: unknown): number | null {
  return typeof value === 'number' && value >= 0 && value <= MAX_REPORTED ? value : null
}

function count(value: unknown): number | null {
  const known = figure(value)
  return known === null ? null : Math.trunc(known)
}

export interface ProviderUsage {
  usage: CallUsage
  /** The input tokens that were written to a cache, which have prices of their own. */
  cacheWrites: { total: number; forAnHour: number }
}

/** One count under several names, of which a gateway may fill the usual one with 0. */
function largest(...values: unknown[]): number | null {
  const known = values.map(count).filter((each) => each !== null)
  return known.length > 0 ? Math.max(...known) : null
}

/** Anthropic leaves the cache out of the input. A gateway may have added it, which the other figures tell. */
function wholeInput(raw: RawUsage, output: number | null, hasDetails: boolean): number | null {
  const prompt = count(raw.prompt_tokens)
  const input = prompt ?? count(raw.input_tokens)
  if (input === null) return null
  const cache = (count(raw.cache_read_input_tokens) ?? 0) + (count(raw.cache_creation_input_tokens) ?? 0)
  const isAnthropics = prompt === null && !hasDetails
  const isApart = isAnthropics || cache > input || count(raw.total_tokens) === input + cache + (output ?? 0)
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
  if (is_byok !== true) return figure(cost_usd) ?? figure(cost)
  const upstream = figure(fieldsOf(cost_details).upstream_inference_cost)
  return upstream === null ? null : upstream + (figure(cost) ?? 0)
}

/** Reads a `usage` object of OpenAI's chat or Responses API, of a compatible server, or of Anthropic. */
export function readProviderUsage(given: unknown): ProviderUsage {
  const raw = fieldsOf(given)
  const inputs = [raw.prompt_tokens_details, raw.input_tokens_details].find(isPlainObject)
  const outputs = [raw.completion_tokens_details, raw.output_tokens_details].find(isPlainObject)
  const output = count(raw.completion_tokens) ?? count(raw.output_tokens)
  const reasoning = largest(outputs?.reasoning_tokens, outputs?.thinking_tokens, raw.reasoning_tokens)
  const input = wholeInput(raw, output, inputs !== undefined)
  return {
    usage: {
      input_tokens: input,
      ...wholeOutput({ output, reasoning }, input, count(raw.total_tokens)),
      cached_input_tokens: largest(
        inputs?.cached_tokens,
        raw.cached_tokens, // Together and Moonshot
        raw.prompt_cache_hit_tokens, // DeepSeek
        raw.num_cached_tokens, // Mistral
        raw.cached_input_tokens, // An Agent's service
        raw.cache_read_input_tokens, // Anthropic, and gateways in front of it
      ),
      cost_usd: costOf(raw),
    },
    cacheWrites: {
      total: largest(inputs?.cache_write_tokens, raw.cache_creation_input_tokens) ?? 0,
      forAnHour: count(fieldsOf(raw.cache_creation).ephemeral_1h_input_tokens) ?? 0,
    },
  }
}
