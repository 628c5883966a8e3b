import type { CallUsage } from './usage'

/** `read` and `written` are the parts of `input` that met a cache. */
export interface BilledTokens {
  input: number
  read: number
  written: number
  writtenForAnHour: number
  output: number
}

export const NO_TOKENS: BilledTokens = { input: 0, read: 0, written: 0, writtenForAnHour: 0, output: 0 }

export type TokenCounts = Pick<CallUsage, 'input_tokens' | 'cached_input_tokens' | 'output_tokens'>

/** Counts do not tell cache writes from fresh input. Null where they are unknown or make no sense. */
export function billedTokensOf(counts: TokenCounts): BilledTokens | null {
  const { input_tokens: input, output_tokens: output } = counts
  const read = counts.cached_input_tokens ?? 0
  return input === null || output === null || read > input ? null : { ...NO_TOKENS, input, read, output }
}

/** Small enough to be under any model's threshold for long prompts. */
const SMALL_CALL = 1000

/** A sum of many calls must not pay the rate of one long prompt. Null where a call has no price. */
export function priceAtBaseRates(
  tokens: BilledTokens,
  priceOfCall: (tokens: BilledTokens) => number | null,
): number | null {
  const fresh = priceOfCall({ ...NO_TOKENS, input: SMALL_CALL })
  const read = priceOfCall({ ...NO_TOKENS, input: SMALL_CALL, read: SMALL_CALL })
  const output = priceOfCall({ ...NO_TOKENS, output: SMALL_CALL })
  if (fresh === null || read === null || output === null) return null
  return ((tokens.input - tokens.read) * fresh + tokens.read * read + tokens.output * output) / SMALL_CALL
}

export interface ListedModel {
  modelId: string
  /** Without one, the model's name must tell its maker. */
  providerId?: string
}

export interface PriceList {
  has(model: ListedModel): boolean
  /** The id of the provider whose API is at this URL. */
  findProviderAt(url: string): string | undefined
  /** Of one call, since its size may decide the rate. Null for a model that is not listed. */
  priceOf(tokens: BilledTokens, model: ListedModel, at?: Date): number | null
}

/** The list is large, so it loads only when it is needed. */
export async function loadPriceList(): Promise<PriceList> {
  const { calcPrice, findProvider } = await import('@pydantic/genai-prices')
  const listed = new Map<string, boolean>()
  function has({ modelId, providerId }: ListedModel): boolean {
    const key = `${providerId}/${modelId}`
    const found = listed.get(key) ?? calcPrice({}, modelId, { providerId }) !== null
    listed.set(key, found)
    return found
  }
  return {
    has,
    findProviderAt: (providerApiUrl) => findProvider({ providerApiUrl })?.id,
    priceOf(tokens, model, timestamp) {
      if (!has(model)) return null
      const usage = {
        input_tokens: tokens.input,
        output_tokens: tokens.output,
        cache_read_tokens: tokens.read,
        cache_write_tokens: tokens.written,
        cache_write_1h_tokens: tokens.writtenForAnHour,
      }
      return calcPrice(usage, model.modelId, { providerId: model.providerId, timestamp })?.total_price ?? null
    },
  }
}
