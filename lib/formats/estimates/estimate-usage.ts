import {
  type BilledTokens,
  billedTokensOf,
  type ListedModel,
  NO_TOKENS,
  priceAtBaseRates,
  type PriceList,
  type TokenCounts,
} from '@/lib/domain/spend/price-list'
import type { ModelCallRecord } from '@/lib/domain/trial/episode'
import { sumUsage, type Usage, usageOfCall } from '@/lib/domain/spend/usage'

export interface PricingContext {
  prices: PriceList
  /** The Agent's model. */
  requested: string | null
  ranAt: string | null
}

export type PricedCall = Pick<ModelCallRecord, 'model' | 'usage' | 'estimated_cost_usd'>

/** A client library that stands before the provider that bills, as in `openai/azure/NAME`. */
const CLIENT_PREFIX =
  /^(?:litellm(?:_proxy)?|openai-api|(?:openai|anthropic|google|mistral)(?=\/(?:azure|bedrock|vertex)\/))\//

/** The spellings that the price list does not know by itself. */
const PROVIDER_IDS = new Map([
  ['grok', 'x-ai'],
  ['azureai', 'azure'],
  ['azure_ai', 'azure'],
])

function parseModelName(name: string): ListedModel {
  const path = name
    .toLowerCase()
    .replace(/^(\w+)--/, '$1/')
    .replace(CLIENT_PREFIX, '')
    .replace(/(^|\/)models\/(?=gemini)/, '$1')
  const [first = '', ...rest] = path.split('/')
  if (rest.length === 0) return { modelId: first }
  return { providerId: PROVIDER_IDS.get(first) ?? first, modelId: rest.join('/') }
}

/** A response seldom names its provider, so the Agent's stands in: a model on Ollama has no maker's price. */
function billedModel(answered: string | null, requested: string | null): ListedModel | null {
  const asked = requested === null ? null : parseModelName(requested)
  if (answered === null || requested?.endsWith(`/${answered}`)) return asked
  return { providerId: asked?.providerId, ...parseModelName(answered) }
}

function priceOf(tokens: BilledTokens, model: ListedModel, { prices, ranAt }: PricingContext): number | null {
  return prices.priceOf(tokens, model, ranAt === null ? undefined : new Date(ranAt))
}

export function estimateCall({ model, usage }: PricedCall, context: PricingContext): number | null {
  const [tokens, billed] = [billedTokensOf(usage), billedModel(model, context.requested)]
  return tokens && billed && priceOf(tokens, billed, context)
}

/** The tokens in a source's totals that no priced call accounts for. Null where the totals make no sense. */
function tokensBeyond(total: TokenCounts, priced: TokenCounts): BilledTokens | null {
  const beyond = (figure: keyof TokenCounts): number =>
    Math.max(0, (total[figure] ?? 0) - (priced[figure] ?? 0))
  if (!billedTokensOf(total)) return null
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
    return model && priceAtBaseRates(tokens, (part) => priceOf(part, model, context))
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
  const { unreported_estimate_usd, calls_unpriced } = sumUsage(calls.map(usageOfCall))
  return {
    ...usage,
    ...(unreported_estimate_usd !== undefined && { unreported_estimate_usd, calls_unpriced }),
    estimated_cost_usd: (priced.estimated_cost_usd ?? 0) + (rest ?? 0),
    calls_missing_estimate:
      rest === null
        ? Math.max(usage.calls_refused + 1, usage.calls_missing_estimate - priced.calls)
        : Math.max(usage.calls_refused, usage.calls_missing_tokens),
  }
}
