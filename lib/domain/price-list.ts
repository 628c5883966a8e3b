/** `read` and `written` are the parts of `input` that met a cache. */
export interface BilledTokens {
  input: number
  read: number
  written: number
  writtenForAnHour: number
  output: number
}

export interface ListedModel {
  modelId: string
  /** Without one, the model's name must tell its maker. */
  providerId?: string
}

export interface PriceList {
  has(model: ListedModel): boolean
  /** Of one call, since its size may decide the rate. Null for a model that is not listed. */
  priceOf(tokens: BilledTokens, model: ListedModel, at?: Date): number | null
}

/** The list is large, so it loads only when it is needed. */
export async function loadPriceList(): Promise<PriceList> {
  const { calcPrice } = await import('@pydantic/genai-prices')
  const listed = new Map<string, boolean>()
  function has({ modelId, providerId }: ListedModel): boolean {
    const key = `${providerId}/${modelId}`
    const found = listed.get(key) ?? calcPrice({}, modelId, { providerId }) !== null
    listed.set(key, found)
    return found
  }
  return {
    has,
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
