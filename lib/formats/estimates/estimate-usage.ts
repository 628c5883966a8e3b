import type { ModelCallRecord } from '@/lib/domain/episode'
import type { BilledTokens, ListedModel, PriceList } from '@/lib/domain/price-list'
import { type CallUsage, sumUsage, type Usage, usageOfCall } from '@/lib/domain/usage'
import { billedModel } from './model-name'

/** Small enough to be under any model's threshold for long prompts. */
const SMALL_CALL = 1000
const NO_TOKENS: BilledTokens = { input: 0, read: 0, written: 0, writtenForAnHour: 0, output: 0 }

export interface PricingContext {
  prices: PriceList
  /** The Agent's model. */
  requested: string | null
  ranAt: string | null
}

export type PricedCall = Pick<ModelCallRecord, 'model' | 'usage' | 'estimated_cost_usd'>

type Counts = Pick<CallUsage, 'input_tokens' | 'cached_input_tokens' | 'output_tokens'>

/** Records do not tell cache writes from fresh input. */
function tokensOf({
  input_tokens: input,
  cached_input_tokens,
  output_tokens: output,
}: Counts): BilledTokens | null {
  const read = cached_input_tokens ?? 0
  return input === null || output === null || read > input ? null : { ...NO_TOKENS, input, read, output }
}

function priceOf(tokens: BilledTokens, model: ListedModel, { prices, ranAt }: PricingContext): number | null {
  return prices.priceOf(tokens, model, ranAt === null ? undefined : new Date(ranAt))
}

export function estimateCall({ model, usage }: PricedCall, context: PricingContext): number | null {
  const [tokens, billed] = [tokensOf(usage), billedModel(model, context.requested)]
  return tokens && billed && priceOf(tokens, billed, context)
}

/** A sum of many calls must not pay the rate of one long prompt. */
function priceAtBaseRates(tokens: BilledTokens, model: ListedModel, context: PricingContext): number {
  const rate = (part: Partial<BilledTokens>): number =>
    (priceOf({ ...NO_TOKENS, ...part }, model, context) ?? 0) / SMALL_CALL
  return (
    (tokens.input - tokens.read) * rate({ input: SMALL_CALL }) +
    tokens.read * rate({ input: SMALL_CALL, read: SMALL_CALL }) +
    tokens.output * rate({ output: SMALL_CALL })
  )
}

/** The tokens in a source's totals that no priced call accounts for. Null where the totals make no sense. */
function tokensBeyond(total: Counts, priced: Counts): BilledTokens | null {
  const beyond = (figure: keyof Counts): number => Math.max(0, (total[figure] ?? 0) - (priced[figure] ?? 0))
  if (!tokensOf(total)) return null
  const input = beyond('input_tokens')
  return {
    ...NO_TOKENS,
    input,
    read: Math.min(input, beyond('cached_input_tokens')),
    output: beyond('output_tokens'),
  }
}

/** Null unless every model that may have used the tokens is listed, and at one price. */
function estimateRest(
  tokens: BilledTokens,
  calls: readonly PricedCall[],
  context: PricingContext,
): number | null {
  const names = new Set(calls.length > 0 ? calls.map(({ model }) => model) : [null])
  const estimates = [...names].map((name) => {
    const model = billedModel(name, context.requested)
    return model && context.prices.has(model) ? priceAtBaseRates(tokens, model, context) : null
  })
  return new Set(estimates).size === 1 ? (estimates[0] ?? null) : null
}

/** An execution's total, with the estimates of its calls and of whatever more its source reports. */
export function estimateTotal(usage: Usage, calls: readonly PricedCall[], context: PricingContext): Usage {
  if (usage.estimated_cost_usd !== null) return usage
  const priced = sumUsage(
    calls.map(usageOfCall).filter(({ estimated_cost_usd }) => estimated_cost_usd !== null),
  )
  const beyond = tokensBeyond(usage, priced)
  const isAllPriced = priced.calls > 0 && beyond?.input === 0 && beyond.output === 0
  const rest = isAllPriced ? 0 : beyond && estimateRest(beyond, calls, context)
  if (rest === null && priced.calls === 0) return usage
  return {
    ...usage,
    estimated_cost_usd: (priced.estimated_cost_usd ?? 0) + (rest ?? 0),
    calls_missing_estimate:
      rest === null
        ? Math.max(usage.calls_refused + 1, usage.calls_missing_estimate - priced.calls)
        : Math.max(usage.calls_refused, usage.calls_missing_tokens),
  }
}
