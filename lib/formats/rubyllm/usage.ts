import { NO_USAGE, type Usage } from '@/lib/domain/spend/usage'
import type { Cost, Tokens, Trial } from './documents'

function isEmpty(figures: Tokens | Cost | null): boolean {
  return Object.values(figures ?? {}).every((figure) => figure === null)
}

/** The source has totals and no calls. A cost's components without a `total` are never added up. */
function toUsage(tokens: Tokens | null, cost: Cost | null): Usage {
  if (isEmpty(tokens) && isEmpty(cost)) return { ...NO_USAGE, executions_unrecorded: 1 }
  const { input_tokens: fresh = null, output_tokens = null, cache_read_tokens = null } = tokens ?? {}
  // Beside tokens, a cost of 0 is that of a model without a price.
  const total = cost?.total === 0 && (fresh || output_tokens) ? null : (cost?.total ?? null)
  const { at_least = null, estimated_total = null, estimated_at_least = null } = cost ?? {}
  const inputs = [fresh, cache_read_tokens, tokens?.cache_write_tokens ?? null].filter(
    (part) => part !== null,
  )
  return {
    ...NO_USAGE,
    input_tokens: inputs.length > 0 ? inputs.reduce((sum, part) => sum + part) : null,
    cached_input_tokens: cache_read_tokens,
    output_tokens,
    cost_usd: total ?? at_least,
    estimated_cost_usd: estimated_total ?? estimated_at_least,
    calls_missing_tokens: Number(fresh === null || output_tokens === null || tokens?.incomplete === true),
    calls_missing_cost: Number(total === null),
    calls_missing_estimate: Number(estimated_total === null),
  }
}

export function taskUsageOf({ task_tokens, task_cost }: Trial): Usage {
  const usage = toUsage(task_tokens, task_cost)
  // The earlier shape, which has no tokens, priced only the object that the task returned.
  return task_tokens === null && usage.cost_usd !== null ? { ...usage, calls_missing_cost: 1 } : usage
}

/** `{}` means no requests, or none that was measured: only a grader's name tells which. */
export function evaluatorUsageOf({ evaluator_tokens, evaluator_cost, evaluations }: Trial): Usage {
  const isSilent = isEmpty(evaluator_tokens) && isEmpty(evaluator_cost)
  if (isSilent && evaluations.every(({ model }) => model === null)) return NO_USAGE
  return toUsage(evaluator_tokens, evaluator_cost)
}
