import { countOf, formatCompact, formatCount, formatDollars } from '@/lib/values/format'
import { type Amount, costOf, countUnpriced, type Usage } from './usage'

function formatAmount({ value, partial, estimated }: Amount, formatValue: (value: number) => string): string {
  if (value === null) return 'unknown'
  return `${partial ? 'at least ' : ''}${formatValue(value)}${estimated ? ' est.' : ''}`
}

/** What a partly known cost leaves out, such as "1 of 3 unreported". Null where it is whole or wholly unknown. */
export function describeCostGap(usage: Usage): string | null {
  const { value, partial, estimated } = costOf(usage)
  if (value === null || !partial) return null
  const missing = countUnpriced(usage) - usage.calls_refused
  const billable = usage.calls - usage.calls_refused
  // A source that gives only totals does not say how many calls there were.
  const share = missing < billable ? `${formatCount(missing)} of ${formatCount(billable)}` : 'some'
  return [
    missing > 0 && `${share} ${estimated ? 'unpriced' : 'unreported'}`,
    usage.executions_unrecorded > 0 && `${countOf(usage.executions_unrecorded, 'execution')} unrecorded`,
  ]
    .filter(Boolean)
    .join(', ')
}

/** Where there is room, `gap` adds what the cost leaves out: "at least $0.02, 1 of 3 unreported". */
export function formatCost(cost: Amount, gap?: string | null): string {
  return `${formatAmount(cost, formatDollars)}${gap ? `, ${gap}` : ''}`
}

export function formatTotalCost(usage: Usage): string {
  return formatCost(costOf(usage), describeCostGap(usage))
}

export function formatTokens(tokens: Amount): string {
  return formatAmount(tokens, formatCompact)
}
