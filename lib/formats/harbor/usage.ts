import { usageOfRecords } from '@/lib/domain/trial/episode'
import { applyReportedTotals, type ReportedTotals, type Usage } from '@/lib/domain/spend/usage'
import { sumTotals } from '../import/reported-usage'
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

/** Field by field: the Trial's result, else its steps', else the trajectory's totals, else the sum of its calls. */
export function usageOf(result: TrialResult | null, { records, totals }: HarborEpisode): Usage {
  const ofSteps = (result?.step_results ?? []).map(({ agent_result }) => toTotals(agent_result))
  const sources = [totals, ofSteps, [toTotals(result?.agent_result)]].map(sumTotals)
  return applyReportedTotals(usageOfRecords(records), sources.reduce(applyReportedTotals))
}
