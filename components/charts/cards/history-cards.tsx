import type { ReactNode } from 'react'
import { history, type Measure, type Run } from '../data/history'
import { TOTAL_TIME } from '../data/latency'
import type { SpendUnit } from '../data/spend'
import { RESOURCE_TITLES } from '../data/trade-off'
import { ChartCard } from '../frame/chart-card'
import { AgentLegend } from '../frame/legends'
import { PointsChart } from '../frame/points-chart'

interface HistoryCardsProps {
  runs: readonly Run[]
  unit: SpendUnit
  /** Tells these charts from others on the page. */
  subject?: string
}

function HistoryCard({ runs, subject, measure }: HistoryCardsProps & { measure: Measure }): ReactNode {
  const data = history(runs, measure)
  if (data.points.every(({ y }) => measure !== 'score' && y === 0)) return null
  const title = `${measure === 'score' ? 'Score' : RESOURCE_TITLES[measure]} over time`
  const notes = [
    measure === 'score' ? 'With 95% intervals' : 'Job by Job',
    measure === 'latency' &&
      runs.some(({ agents }) => agents.some(({ latency }) => latency?.is_total)) &&
      `Total time, ${TOTAL_TIME}`,
    data.y.logarithmic && 'Log scale',
    measure === 'cost' &&
      runs.some(({ agents }) => agents.some(({ simulated }) => simulated)) &&
      'Made-up prices',
    data.points.some(({ hollow }) => hollow) && 'Hollow: not a whole new run',
  ]
  return (
    <ChartCard
      id={[`${measure}-history`, subject].filter(Boolean).join(' ')}
      title={title}
      subject={subject}
      note={notes.filter(Boolean).join(' · ')}
      entries={data.entries}
    >
      <PointsChart label={`${title}, Job by Job`} data={data} />
      <AgentLegend agents={data.legend} />
    </ChartCard>
  )
}

/** Score, cost and latency, Job by Job. */
export function HistoryCards(props: HistoryCardsProps): ReactNode {
  const measures = ['score', props.unit, 'latency'] as const
  return measures.map((measure) => <HistoryCard key={measure} {...props} measure={measure} />)
}
