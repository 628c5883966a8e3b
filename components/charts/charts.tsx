'use client'

import { parseAsStringLiteral, useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { Switch } from '@/components/ui/switch'
import { HistoryCards } from './cards/history-cards'
import { LatencyCard, SpendCard, TradeOffCard } from './cards/resource-cards'
import { ScoreCard } from './cards/score-cards'
import type { ChartSource } from './data/chart-source'
import { hasHistory, runsOf } from './data/history'
import { hasOnlyTokens, SPEND_UNITS, type SpendUnit } from './data/spend'
import { ChartRow } from './frame/chart-card'

const VIEWS = ['agents', 'frontier', 'time'] as const
type View = (typeof VIEWS)[number]
const VIEW_LABELS: Record<View, string> = { agents: 'By Agent', frontier: 'Against score', time: 'Over time' }
const UNIT_LABELS: Record<SpendUnit, string> = { cost: 'Cost', tokens: 'Tokens' }

const chartParams = { charts: parseAsStringLiteral(VIEWS), spend: parseAsStringLiteral(SPEND_UNITS) }

interface ChartChoice {
  view: View
  views: View[]
  unit: SpendUnit
  change: (change: { charts?: View; spend?: SpendUnit }) => void
}

/** An Agent that ran three times or more opens on its trend. */
function useChartChoice(source: ChartSource): ChartChoice {
  const [{ charts, spend }, setParams] = useQueryStates(chartParams)
  const { agents } = source
  const isMeasured = agents.some(
    ({ score, latency, tokens_per_trial }) => score !== null && (latency ?? tokens_per_trial.value),
  )
  const offered = { agents: true, frontier: agents.length > 1 && isMeasured, time: hasHistory(source) }
  const usual = agents.some(({ namesake }) => namesake > 1) ? 'time' : 'agents'
  return {
    view: charts && offered[charts] ? charts : usual,
    views: VIEWS.filter((view) => offered[view]),
    unit: spend ?? (hasOnlyTokens(agents) ? 'tokens' : 'cost'),
    change: (change) => void setParams(change),
  }
}

export function ChartSwitches({ source }: { source: ChartSource }): ReactNode {
  const { view, views, unit, change } = useChartChoice(source)
  const hasUnits =
    unit === 'tokens'
      ? !hasOnlyTokens(source.agents)
      : source.agents.some((agent) => agent.tokens_per_trial.value)
  return (
    <div className="flex flex-wrap gap-2 empty:hidden">
      {views.length > 1 && (
        <Switch
          label="Charts"
          options={views.map((id) => ({ id, label: VIEW_LABELS[id] }))}
          value={view}
          onChange={(charts) => change({ charts })}
        />
      )}
      {hasUnits && (
        <Switch
          label="Unit"
          options={SPEND_UNITS.map((id) => ({ id, label: UNIT_LABELS[id] }))}
          value={unit}
          onChange={(spend) => change({ spend })}
        />
      )}
    </div>
  )
}

/** Score, cost and latency in one row, in the view that `ChartSwitches` has set. */
export function Charts({ source, sharedTasks }: { source: ChartSource; sharedTasks: number }): ReactNode {
  const { view, unit } = useChartChoice(source)
  return (
    <ChartRow>
      {view === 'time' && <HistoryCards runs={runsOf(source)} unit={unit} />}
      {view === 'agents' && (
        <>
          <ScoreCard source={source} sharedTasks={sharedTasks} />
          <SpendCard source={source} unit={unit} />
          <LatencyCard source={source} />
        </>
      )}
      {view === 'frontier' && (
        <>
          <TradeOffCard source={source} resource={unit} />
          <TradeOffCard source={source} resource="latency" />
        </>
      )}
    </ChartRow>
  )
}
