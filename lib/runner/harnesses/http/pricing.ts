import type { Agent } from '@/lib/contracts/agent'
import { billedTokensOf, priceAtBaseRates, type TokenCounts } from '@/lib/domain/spend/price-list'
import { choosePricing, ownPricing } from '../../models/prices'
import { splitModelName } from '../../models/providers'

/** The estimate for the tokens of one reply, which may sum many calls. */
export type ReplyPricing = (counts: TokenCounts) => number | null

async function priceOfCall(agent: Agent): Promise<Parameters<typeof priceAtBaseRates>[1]> {
  const { model, prices } = agent
  if (prices) return (tokens) => ownPricing(prices).priceOf(tokens, '')
  if (model === undefined) return () => null
  const { provider, modelId } = splitModelName(model)
  const pricing = await choosePricing(agent, provider.id)
  return (tokens) => pricing.priceOf(tokens, modelId)
}

/** By the Agent's own `prices`, or else by the list price of the `model` that it names. */
export async function priceReplies(agent: Agent): Promise<ReplyPricing> {
  const priceOf = await priceOfCall(agent)
  return (counts) => {
    const tokens = billedTokensOf(counts)
    return tokens && priceAtBaseRates(tokens, priceOf)
  }
}
