import { usageOfRecords } from '@/lib/domain/episode'
import { applyReportedTotals, NO_USAGE, type ReportedTotals, sumUsage, type Usage } from '@/lib/domain/usage'
import type { HarborTotals, TrialResult } from './documents'
import type { HarborEpisode } from './episode'

function toTotals(totals: HarborTotals | undefined): ReportedTotals {
  return {
    input_tokens: totals?.n_input_tokens,
    cached_input_tokens: totals?.n_cache_tokens,
    output_tokens: totals?.n_output_tokens,
    cost_usd: totals?.cost_usd,
  }
}

/** No tokens at all is how some Agents write "unknown". */
function sumTotals(parts: readonly ReportedTotals[]): Usage {
  const sum = sumUsage(parts.map((part) => applyReportedTotals(NO_USAGE, part)))
  return sum.input_tokens || sum.output_tokens ? sum : { ...NO_USAGE, cost_usd: sum.cost_usd || null }
}

/** Field by field: the Trial's result, else its steps', else the trajectory's totals, else the sum of its calls. */
export function usageOf(result: TrialResult | null, { records, totals }: HarborEpisode): Usage {
  const ofSteps = (result?.step_results ?? []).map(({ agent_result }) => toTotals(agent_result))
  const sources = [totals, ofSteps, [toTotals(result?.agent_result)]].map(sumTotals)
  return applyReportedTotals(usageOfRecords(records), sources.reduce(applyReportedTotals))
}
