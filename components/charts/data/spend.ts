import { formatCost, formatTokens } from '@/lib/domain/spend/format-amount'
import { type Amount, costOf, mayHaveSpent, tokensOf, type Usage } from '@/lib/domain/spend/usage'
import type { WorkSummary } from '@/lib/results/agent-result'
import { formatCount } from '@/lib/values/format'
import type { ChartAgent } from '../chart-agent'
import { placeOn, resourceAxis } from './axes'
import { type ChartSource, describeRatio, trialsOf } from './chart-source'
import type { Fact, LegendItem, Row, RowsData } from './marks'
import { stack } from './stack'

export const SPEND_UNITS = ['cost', 'tokens'] as const
export type SpendUnit = (typeof SPEND_UNITS)[number]

export const SPEND_MEASURES = {
  cost: { field: 'cost_per_trial', amountOf: costOf, format: formatCost },
  tokens: { field: 'tokens_per_trial', amountOf: tokensOf, format: formatTokens },
} as const

/** An Agent that calls no model costs 0, which is nothing to draw beside unknowns. */
export function hasOnlyTokens(agents: readonly WorkSummary[]): boolean {
  return (
    !agents.some((agent) => agent.cost_per_trial.value) &&
    agents.some((agent) => agent.tokens_per_trial.value)
  )
}

const KINDS = {
  agent: { label: 'Agent', paint: {} },
  fresh: { label: 'Fresh input', paint: { opacity: 0.6 } },
  cached: { label: 'Cached input', paint: { opacity: 0.25 } },
  input: { label: 'Input, cached share unknown', paint: { opacity: 0.6, hatched: true } },
  output: { label: 'Output', paint: {} },
  failed: { label: 'Failed executions', paint: { color: 'var(--color-warn)', hatched: true } },
  verifiers: { label: 'Verifiers', paint: { color: 'var(--color-muted)', opacity: 0.7 } },
  environment: { label: 'Environment', paint: { color: 'var(--color-muted)', opacity: 0.35 } },
} satisfies Record<string, LegendItem>

const NOT_THE_AGENTS_OWN = ['failed', 'verifiers', 'environment'] as const

interface Part extends LegendItem {
  total: Amount
}

function tokenParts(usage: Usage): Part[] {
  const { input_tokens: input, cached_input_tokens: cached, output_tokens: output } = usage
  const part = (kind: LegendItem, value: number | null): Part => ({
    ...kind,
    total: { ...tokensOf(usage), value },
  })
  const inputs =
    input === null || cached === null
      ? [part(KINDS.input, input)]
      : [part(KINDS.fresh, Math.max(0, input - cached)), part(KINDS.cached, cached)]
  return [...inputs, part(KINDS.output, output)]
}

function partsOf({ spend_parts: spent }: ChartAgent, unit: SpendUnit): Part[] {
  const { amountOf } = SPEND_MEASURES[unit]
  const own = unit === 'tokens' ? tokenParts(spent.agent) : [{ ...KINDS.agent, total: costOf(spent.agent) }]
  const apart = NOT_THE_AGENTS_OWN.filter(
    (kind) => mayHaveSpent(spent[kind]) || amountOf(spent[kind]).value,
  ).map((kind) => ({ ...KINDS[kind], total: amountOf(spent[kind]) }))
  return [...own, ...apart]
}

function spendRow(source: ChartSource, agent: ChartAgent, unit: SpendUnit): Row {
  const { field, format } = SPEND_MEASURES[unit]
  const trials = agent.metered_trials
  const own = agent[field]
  const parts = partsOf(agent, unit).map(({ total, ...kind }) => ({
    ...kind,
    amount: { ...total, value: total.value === null || trials === 0 ? null : total.value / trials },
  }))
  // Without the Agent's own spend, the small rest would pass for the whole.
  const drawn = own.value === null ? [] : parts
  const spans = stack(drawn.map(({ amount, paint }) => ({ size: amount.value, paint, open: amount.partial })))
  const gap = unit === 'cost' ? agent.cost_gap : null
  const ratio = unit === 'cost' ? describeRatio(source, agent, unit) : null
  const absence = trials === 0 ? 'no Trial ran to its end' : 'not reported'
  return {
    agent,
    href: trialsOf(agent, source.query, { sort: '-cost' }),
    value: own.value === null ? null : format(own),
    detail: own.value === null ? absence : (gap ?? ratio ?? ''),
    spans,
    atLeast: drawn.some(({ amount }) => amount.partial) ? (spans.at(-1)?.to ?? 0) : undefined,
    facts: [
      ['Trials', formatCount(trials)],
      ...(unit === 'tokens' ? [['Agent in all', format(own)] satisfies Fact] : []),
      ...parts.map(({ label, amount }): Fact => [label, format(amount)]),
      ...(gap ? [['Left out', gap] satisfies Fact] : []),
    ],
  }
}

/** Every part is divided by the same Trials, those that the Agent worked to the end, so the parts add up. */
export function spendRows(source: ChartSource, unit: SpendUnit): RowsData & { hasOtherSpend: boolean } {
  const amounts = source.agents.map((agent) => agent[SPEND_MEASURES[unit].field])
  const figures = amounts.flatMap(({ value }) => value ?? [])
  const rows = source.agents.map((agent) => spendRow(source, agent, unit))
  const axis = resourceAxis(unit, figures)
  // The length of a bar, or of a part of one, means nothing on a logarithmic axis. So each figure is a point.
  if (axis.logarithmic) {
    const points = rows.map((row, index): Row => {
      const { value = null, partial } = amounts[index] ?? {}
      const point = value === null ? null : placeOn(axis, value)
      return { ...row, spans: [], point, atLeast: partial && point !== null ? point : undefined }
    })
    return { rows: points, axis, hasOtherSpend: false }
  }
  const spans = rows.flatMap((row) => row.spans)
  const kinds = Object.values(KINDS).filter((kind) => spans.some(({ paint }) => paint === kind.paint))
  return {
    rows,
    // The margin is room for an arrow.
    axis: resourceAxis(
      unit,
      figures,
      spans.map(({ to }) => to * 1.04),
    ),
    legend: kinds.some((kind) => kind !== KINDS.agent) ? kinds : undefined,
    hasOtherSpend: NOT_THE_AGENTS_OWN.some((kind) => kinds.includes(KINDS[kind])),
  }
}
