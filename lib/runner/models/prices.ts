import type { CallUsage } from '@/lib/domain/usage'
import type { Prices } from '@/lib/sdk/agent'

const TOKENS_PER_PRICE = 1_000_000

/** Null when the model has no price, or the call's tokens are unknown. */
export type Estimator = (usage: CallUsage, modelId: string) => number | null

export function estimatorOfPrices({ input, output, cachedInput = input }: Prices): Estimator {
  return ({ input_tokens, output_tokens, cached_input_tokens }) => {
    if (input_tokens === null || output_tokens === null) return null
    const cached = cached_input_tokens ?? 0
    return (
      ((input_tokens - cached) * input + cached * cachedInput + output_tokens * output) / TOKENS_PER_PRICE
    )
  }
}

/** The list is large, so it loads only for a model that needs it. */
export async function estimatorOfPriceList(providerId: string): Promise<Estimator> {
  const { calcPrice } = await import('@pydantic/genai-prices')
  const unlisted = new Set<string>()
  return ({ input_tokens, output_tokens, cached_input_tokens }, modelId) => {
    if (input_tokens === null || output_tokens === null || unlisted.has(modelId)) return null
    const usage = { input_tokens, output_tokens, cache_read_tokens: cached_input_tokens ?? 0 }
    const price = calcPrice(usage, modelId, { providerId })
    if (!price) unlisted.add(modelId)
    return price?.total_price ?? null
  }
}
