import { z } from 'zod'
import type { Agent } from '@/lib/contracts/agent'
import { billedTokensOf, priceAtBaseRates, type TokenCounts } from '@/lib/domain/spend/price-list'
import { readProviderUsage } from '@/lib/domain/spend/provider-usage'
import { applyReportedTotals, type ReportedTotals, type Usage } from '@/lib/domain/spend/usage'
import { fieldsOf, objectsIn } from '@/lib/values/json'
import { countSchema, figureSchema, MAX_REPORTED } from '@/lib/values/scalars'
import { gemini } from '@/lib/wire/protocols/gemini'
import { identifyModel } from '../models/connect'
import { choosePricing, ownPricing } from '../models/prices'

const tokensSchema = countSchema.max(MAX_REPORTED).nullish()

/** From the names of the AI SDK, the OpenAI Agents SDK, LangChain and Bedrock. */
function renamedCounts(usage: Record<string, unknown>): Record<string, unknown> {
  // The Agents SDK lists the details of each call.
  const calls = objectsIn([usage.inputTokensDetails].flat()).filter((each) => 'cached_tokens' in each)
  return {
    input_tokens: usage.inputTokens,
    output_tokens: usage.outputTokens,
    cached_input_tokens:
      usage.cachedInputTokens ??
      fieldsOf(usage.inputTokenDetails).cacheReadTokens ??
      fieldsOf(usage.input_token_details).cache_read ??
      (calls.length > 0 ? calls.reduce((sum, each) => sum + Number(each.cached_tokens), 0) : null),
    // Like Anthropic, Bedrock leaves these out of the input.
    cache_read_input_tokens: usage.cacheReadInputTokens,
    cache_creation_input_tokens: usage.cacheWriteInputTokens,
  }
}

/** What a service or a Harness says that it used, in our words or in a provider's. */
export const reportedUsageSchema = z
  .looseObject({
    input_tokens: tokensSchema,
    cached_input_tokens: tokensSchema,
    output_tokens: tokensSchema,
    cost_usd: figureSchema.nonnegative().nullish(),
  })
  .transform((usage) => {
    if ('promptTokenCount' in usage) return gemini.readUsage({ usageMetadata: usage }).usage
    return readProviderUsage({ ...renamedCounts(usage), ...usage }).usage
  })

/** The estimate for reported tokens, which may sum many calls. */
export type TotalsPricing = (counts: TokenCounts) => number | null

async function priceOfCall(agent: Agent): Promise<Parameters<typeof priceAtBaseRates>[1]> {
  const { model, prices } = agent
  if (prices) return (tokens) => ownPricing(prices).priceOf(tokens, '')
  if (model === undefined) return () => null
  const { providerId, modelId } = identifyModel(model)
  const pricing = await choosePricing(agent, providerId)
  return (tokens) => pricing.priceOf(tokens, modelId)
}

/** By the Agent's own `prices`, or else by the list price of the `model` that it names. */
export async function priceTotals(agent: Agent): Promise<TotalsPricing> {
  const priceOf = await priceOfCall(agent)
  return (counts) => {
    const tokens = billedTokensOf(counts)
    return tokens && priceAtBaseRates(tokens, priceOf)
  }
}

/** The reported totals stand for the calls. An estimate of the calls holds only while the totals have no more tokens. */
export function withReportedTotals(calls: Usage, reported: ReportedTotals, price?: TotalsPricing): Usage {
  const { cost_usd } = reported
  const hasMore = (name: 'input_tokens' | 'output_tokens'): boolean =>
    (reported[name] ?? -1) > (calls[name] ?? -1)
  if (!hasMore('input_tokens') && !hasMore('output_tokens')) return applyReportedTotals(calls, { cost_usd })
  const usage = applyReportedTotals(calls, reported)
  const estimated_cost_usd = price?.(usage) ?? null
  if (estimated_cost_usd !== null) return { ...usage, estimated_cost_usd, calls_missing_estimate: 0 }
  // Whatever was recorded is then only a part.
  return {
    ...usage,
    executions_unrecorded: Number(calls.estimated_cost_usd !== null && usage.cost_usd === null),
  }
}
