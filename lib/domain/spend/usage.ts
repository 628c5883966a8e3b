import { z } from 'zod'
import { countSchema, figureSchema } from '@/lib/values/scalars'

const costSchema = figureSchema.nonnegative()

/** What a provider reported for one model call. Null is unreported, never zero. */
export const callUsageSchema = z.object({
  /** Includes the cached tokens. */
  input_tokens: countSchema.nullable(),
  /** Includes the reasoning tokens. */
  output_tokens: countSchema.nullable(),
  cached_input_tokens: countSchema.nullable(),
  reasoning_tokens: countSchema.nullable(),
  cost_usd: costSchema.nullable(),
})
export type CallUsage = z.infer<typeof callUsageSchema>

export const UNREPORTED_CALL: CallUsage = {
  input_tokens: null,
  output_tokens: null,
  cached_input_tokens: null,
  reasoning_tokens: null,
  cost_usd: null,
}

/** Totals. Each figure sums the calls that reported it, and is null when none did. */
export const usageSchema = z.object({
  calls: countSchema,
  input_tokens: countSchema.nullable(),
  cached_input_tokens: countSchema.nullable(),
  output_tokens: countSchema.nullable(),
  cost_usd: costSchema.nullable(),
  /** From a price list, never from a provider. */
  estimated_cost_usd: costSchema.nullable(),
  calls_missing_tokens: countSchema,
  calls_missing_cost: countSchema,
  calls_missing_estimate: countSchema,
  /** Calls answered with an HTTP error. They are among the missing, but no work was done to bill. */
  calls_refused: countSchema,
  /** Executions that may have made calls that no record shows. */
  executions_unrecorded: countSchema,
  /**
   * These two are only in a total that mixes reported costs with estimates. They cover the calls that reported no
   * cost: what those are estimated at, and how many have no estimate either.
   */
  unreported_estimate_usd: costSchema.optional(),
  calls_unpriced: countSchema.optional(),
})
export type Usage = z.infer<typeof usageSchema>

/** The total of nothing: adding it changes no figure. */
export const NO_USAGE: Usage = {
  calls: 0,
  input_tokens: null,
  cached_input_tokens: null,
  output_tokens: null,
  cost_usd: null,
  estimated_cost_usd: null,
  calls_missing_tokens: 0,
  calls_missing_cost: 0,
  calls_missing_estimate: 0,
  calls_refused: 0,
  executions_unrecorded: 0,
}

/** Known to have cost nothing, which is not the same as unreported. */
export const FREE_USAGE: Usage = {
  ...NO_USAGE,
  input_tokens: 0,
  cached_input_tokens: 0,
  output_tokens: 0,
  cost_usd: 0,
}

function addKnown(total: number | null, value: number | null): number | null {
  return value === null ? total : (total ?? 0) + value
}

/** The estimate of just those calls that reported no cost. */
function estimateOfUnreported(usage: Usage): number | null {
  if (usage.estimated_cost_usd === null) return null
  if (usage.cost_usd === null) return usage.estimated_cost_usd
  return usage.calls_missing_cost > 0 ? (usage.unreported_estimate_usd ?? null) : null
}

/** The calls that have no part in the cost that is shown. */
export function countUnpriced(usage: Usage): number {
  if (estimateOfUnreported(usage) === null) return usage.calls_missing_cost
  return usage.cost_usd === null ? usage.calls_missing_estimate : (usage.calls_unpriced ?? 0)
}

/** Each figure is named, since a loop over the keys is many times slower and totals run this for every Trial. */
export function sumUsage(usages: Iterable<Usage>): Usage {
  const total = { ...NO_USAGE }
  let unreportedEstimate: number | null = null
  let unpriced = 0
  for (const usage of usages) {
    total.calls += usage.calls
    total.input_tokens = addKnown(total.input_tokens, usage.input_tokens)
    total.cached_input_tokens = addKnown(total.cached_input_tokens, usage.cached_input_tokens)
    total.output_tokens = addKnown(total.output_tokens, usage.output_tokens)
    total.cost_usd = addKnown(total.cost_usd, usage.cost_usd)
    total.estimated_cost_usd = addKnown(total.estimated_cost_usd, usage.estimated_cost_usd)
    total.calls_missing_tokens += usage.calls_missing_tokens
    total.calls_missing_cost += usage.calls_missing_cost
    total.calls_missing_estimate += usage.calls_missing_estimate
    total.calls_refused += usage.calls_refused
    total.executions_unrecorded += usage.executions_unrecorded
    unreportedEstimate = addKnown(unreportedEstimate, estimateOfUnreported(usage))
    unpriced += countUnpriced(usage)
  }
  if (total.cost_usd === null || unreportedEstimate === null) return total
  return Object.assign(total, { unreported_estimate_usd: unreportedEstimate, calls_unpriced: unpriced })
}

/** The part of a model call's record that totals are made from. */
export interface MeteredCall {
  usage: CallUsage
  estimated_cost_usd?: number | null
  http_status?: number | null
}

export function usageOfCall({ usage, estimated_cost_usd = null, http_status }: MeteredCall): Usage {
  return {
    calls: 1,
    input_tokens: usage.input_tokens,
    cached_input_tokens: usage.cached_input_tokens,
    output_tokens: usage.output_tokens,
    cost_usd: usage.cost_usd,
    estimated_cost_usd,
    calls_missing_tokens: Number(usage.input_tokens === null || usage.output_tokens === null),
    calls_missing_cost: Number(usage.cost_usd === null),
    calls_missing_estimate: Number(estimated_cost_usd === null),
    calls_refused: Number((http_status ?? 0) >= 400),
    executions_unrecorded: 0,
  }
}

/** One execution's total. Without calls, only an Agent declared model-free is known to have cost nothing. */
export function agentUsageOfExecution(calls: Usage, { modelFree }: { modelFree: boolean }): Usage {
  if (calls.calls > 0) return calls
  if (!modelFree) return { ...NO_USAGE, executions_unrecorded: 1 }
  return FREE_USAGE
}

export type ReportedTotals = Partial<
  Pick<Usage, 'input_tokens' | 'cached_input_tokens' | 'output_tokens' | 'cost_usd'>
>

/** Totals that an import's source reports for an execution win, field by field, over the sum of its calls. */
export function applyReportedTotals(calls: Usage, reported: ReportedTotals): Usage {
  const hasTokens = (reported.input_tokens ?? null) !== null && (reported.output_tokens ?? null) !== null
  const hasCost = (reported.cost_usd ?? null) !== null
  // Totals without calls stand for at least one call, which lacks whatever the totals lack.
  const unseen = Number(calls.calls === 0 && (hasTokens || hasCost))
  return {
    ...calls,
    input_tokens: reported.input_tokens ?? calls.input_tokens,
    cached_input_tokens: reported.cached_input_tokens ?? calls.cached_input_tokens,
    output_tokens: reported.output_tokens ?? calls.output_tokens,
    cost_usd: reported.cost_usd ?? calls.cost_usd,
    calls_missing_tokens: hasTokens ? 0 : calls.calls_missing_tokens + unseen,
    calls_missing_cost: hasCost ? 0 : calls.calls_missing_cost + unseen,
    calls_missing_estimate: calls.calls_missing_estimate + unseen,
    executions_unrecorded: Number(calls.calls === 0 && !unseen),
  }
}

/** A total as it may be shown. `partial` means "at least"; a null value means unknown. */
export interface Amount {
  value: number | null
  partial: boolean
  estimated: boolean
}

/** Whether there is any spend to speak of, known or not. */
export function mayHaveSpent(usage: Usage): boolean {
  return usage.calls > 0 || usage.executions_unrecorded > 0
}

function leavesOut(usage: Usage, missingCalls: number): boolean {
  return missingCalls > usage.calls_refused || usage.executions_unrecorded > 0
}

export function tokensOf(usage: Usage): Amount {
  const { input_tokens, output_tokens } = usage
  const value =
    input_tokens === null && output_tokens === null ? null : (input_tokens ?? 0) + (output_tokens ?? 0)
  return { value, partial: leavesOut(usage, usage.calls_missing_tokens), estimated: false }
}

/** Each call counts once: at its reported cost, or else at its estimate. So a total is the sum of its parts. */
export function costOf(usage: Usage): Amount {
  const estimate = estimateOfUnreported(usage)
  return {
    value: addKnown(usage.cost_usd, estimate),
    partial: leavesOut(usage, countUnpriced(usage)),
    estimated: estimate !== null,
  }
}
