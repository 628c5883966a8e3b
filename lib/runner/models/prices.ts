import type { Prices } from '@/lib/contracts/agent'
import { type BilledTokens, loadPriceList } from '@/lib/domain/spend/price-list'
import type { Answer } from '@/lib/wire/protocol'

const TOKENS_PER_PRICE = 1_000_000

export interface Pricing {
  has(modelId: string): boolean
  /** Of one call. Null when the model has no price. */
  priceOf(tokens: BilledTokens, modelId: string): number | null
}

const NO_PRICING: Pricing = { has: () => false, priceOf: () => null }

/** The parts never add up to more than the whole, whatever a provider says. */
export function tokensOfAnswer({
  usage,
  cacheWrites,
}: Pick<Answer, 'usage' | 'cacheWrites'>): BilledTokens | null {
  const { input_tokens: input, output_tokens: output } = usage
  if (input === null || output === null) return null
  const read = usage.cached_input_tokens ?? 0
  const written = Math.min(cacheWrites.total, input - read)
  return { input, read, written, writtenForAnHour: Math.min(cacheWrites.forAnHour, written), output }
}

export function ownPricing({ input, output, cachedInput = input, cacheWrite = input }: Prices): Pricing {
  return {
    has: () => true,
    priceOf(tokens) {
      const { read, written } = tokens
      const prompt = (tokens.input - read - written) * input + read * cachedInput + written * cacheWrite
      return (prompt + tokens.output * output) / TOKENS_PER_PRICE
    },
  }
}

export async function choosePricing(
  { prices, simulated }: { prices?: Prices; simulated?: boolean },
  providerId: string,
  /** Where a client sent its call. An address that the list knows tells the provider. */
  address?: string,
): Promise<Pricing> {
  if (prices) return ownPricing(prices)
  if (simulated) return NO_PRICING
  const list = await loadPriceList()
  const provider = (address && list.findProviderAt(address)) || providerId
  return {
    has: (modelId) => list.has({ modelId, providerId: provider }),
    priceOf: (tokens, modelId) => list.priceOf(tokens, { modelId, providerId: provider }),
  }
}
