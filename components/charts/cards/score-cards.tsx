import { useSearchParams } from 'next/navigation'
import type { ReactNode } from 'react'
import { baselineKey } from '@/lib/results/compare/pair'
import { labelAgent } from '@/lib/results/compare/sentence'
import type { Pair } from '@/lib/results/schemas/comparison'
import { countOf, isUnitRange } from '@/lib/values/format'
import { type ChartSource, rangeOf } from '../data/chart-source'
import { differenceRows, scoreRows } from '../data/scores'
import { ChartCard } from '../frame/chart-card'
import { RowsChart } from '../frame/rows-chart'

export function ScoreCard({ source, sharedTasks }: { source: ChartSource; sharedTasks: number }): ReactNode {
  const data = scoreRows(source, sharedTasks)
  const isComplete = source.agents.every(({ tasks }) => tasks === sharedTasks)
  const over = isComplete ? countOf(sharedTasks, 'Task') : 'the Tasks that have a score'
  const note = `Mean over ${over}, with its 95% interval`
  return (
    <ChartCard id="score" title="Score" note={note} entries={data.rows}>
      <RowsChart label="Score of each Agent, with its 95% interval" data={data} />
    </ChartCard>
  )
}

export function DifferenceCard({
  source: { agents },
  pairs,
}: {
  source: ChartSource
  pairs: readonly Pair[]
}): ReactNode {
  const address = useSearchParams()
  const data = differenceRows(agents, pairs, (key) => {
    const params = new URLSearchParams(address)
    params.set('pair', key)
    for (const name of ['tab', 'page']) params.delete(name)
    return `?${params}#differences`
  })
  const keys = new Set(pairs.map(baselineKey))
  const [baseline, another] = agents.filter(({ key }) => keys.has(key))
  if (!baseline) return null
  const against = another ? `the Agent of the same name in ${baseline.job_label}` : labelAgent(baseline)
  return (
    <ChartCard
      id="difference"
      title="Difference from the baseline"
      note={`Paired by Task, ${isUnitRange(rangeOf(agents)) ? 'in points, ' : ''}with its 95% interval`}
      entries={data.rows}
      caveats={[
        `Zero is ${against}.`,
        keys.size < pairs.length &&
          'Verdicts allow for testing several Agents at once; the intervals do not.',
      ]}
    >
      <RowsChart label="Difference of each Agent from its baseline" data={data} />
    </ChartCard>
  )
}
