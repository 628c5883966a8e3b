import { type BilledTokens, loadPriceList } from '@/lib/domain/price-list'
import type { Prices } from '@/lib/sdk/agent'
import type { Answer } from './model'

const TOKENS_PER_PRICE = 1_000_000

export interface Pricing {
  has(modelId: string): boolean
  /** Null when the model has no price, or the call's tokens are unknown. */
  estimate(answer: Pick<Answer, 'usage' | 'cacheWrites'>, modelId: string): number | null
}

export const NO_PRICING: Pricing = { has: () => false, estimate: () => null }

/** The parts never add up to more than the whole, whatever a provider says. */
function tokensOf({ usage, cacheWrites }: Pick<Answer, 'usage' | 'cacheWrites'>): BilledTokens | null {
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

export async function listedPricing(providerId: string): Promise<Pricing> {
  const prices = await loadPriceList()
  return {
    has: (modelId) => prices.has({ modelId, providerId }),
    estimate(answer, modelId) {
      const tokens = tokensOf(answer)
      return tokens && prices.priceOf(tokens, { modelId, providerId })
    },
  }
}
