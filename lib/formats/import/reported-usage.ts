import {
  applyReportedTotals,
  NO_USAGE,
  type ReportedTotals,
  sumUsage,
  type Usage,
} from '@/lib/domain/spend/usage'
import type { Warn } from './import-format'

/** No tokens at all, or no cost, is how some Agents write "unknown". */
export function sumTotals(parts: readonly ReportedTotals[]): Usage {
  const sum = sumUsage(
    parts.map((part) => applyReportedTotals(NO_USAGE, { ...part, cost_usd: part.cost_usd || null })),
  )
  return sum.input_tokens || sum.output_tokens ? sum : { ...NO_USAGE, cost_usd: sum.cost_usd }
}

/** Some Agents report their input without the cache. */
export function warnOfUncountedCache(usage: Usage, place: string, warn: Warn): void {
  if ((usage.cached_input_tokens ?? 0) <= (usage.input_tokens ?? Infinity)) return
  warn(`${place}: it reports more cached tokens than input tokens, so its input is undercounted.`)
}
