import type { Prices } from '@/lib/sdk/agent'
import type { Answer } from './model'

const TOKENS_PER_PRICE = 1_000_000

export interface Pricing {
  has(modelId: string): boolean
  /** Null when the model has no price, or the call's tokens are unknown. */
  estimate(answer: Pick<Answer, 'usage' | 'cacheWrites'>, modelId: string): number | null
}

export const NO_PRICING: Pricing = { has: () => false, estimate: () => null }

interface Tokens {
  input: number
  read: number
  written: number
  writtenForAnHour: number
  output: number
}

/** The parts never add up to more than the whole, whatever a provider says. */
function tokensOf({ usage, cacheWrites }: Pick<Answer, 'usage' | 'cacheWrites'>): Tokens | null {
  const { input_tokens: input, output_tokens: output } = usage
  if (input === null || output === null) return null
  const read = usage.cached_input_tokens ?? 0
  const written = Math.min(cacheWrites.total, input - read)
  return { input, read, written, writtenForAnHour: Math.min(cacheWrites.forAnHour, written), output }
}

export function ownPricing({ input, output, cachedInput = input, cacheWrite = input }: Prices): Pricing {
  return {
    has: () => true,
    estimate(answer) {
      const tokens = tokensOf(answer)
      if (!tokens) return null
      const { read, written } = tokens
      const prompt = (tokens.input - read - written) * input + read * cachedInput + written * cacheWrite
      return (prompt + tokens.output * output) / TOKENS_PER_PRICE
    },
  }
}

/** The list is large, so it loads only for a model that needs it. */
export async function listedPricing(providerId: string): Promise<Pricing> {
  const { calcPrice } = await import('@pydantic/genai-prices')
  const listed = new Map<string, boolean>()
  function has(modelId: string): boolean {
    const found = listed.get(modelId) ?? calcPrice({}, modelId, { providerId }) !== null
    listed.set(modelId, found)
    return found
  }
  return {
    has,
    estimate(answer, modelId) {
      const tokens = tokensOf(answer)
      if (!tokens || !has(modelId)) return null
      const usage = {
        input_tokens: tokens.input,
        output_tokens: tokens.output,
        cache_read_tokens: tokens.read,
        cache_write_tokens: tokens.written,
        cache_write_1h_tokens: tokens.writtenForAnHour,
      }
      return calcPrice(usage, modelId, { providerId })?.total_price ?? null
    },
  }
}
