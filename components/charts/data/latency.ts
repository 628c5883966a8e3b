import { formatCount, formatDuration } from '@/lib/values/format'
import { placeOn, resourceAxis } from './axes'
import { type ChartSource, describeRatio, trialsOf } from './chart-source'
import type { Paint, Row, RowsData } from './marks'

export const TOTAL_TIME = 'with setup and scoring'

const MIDDLE_HALF: Paint = { opacity: 0.6 }
const TAIL: Paint = { opacity: 0.25 }

/** The axis ends at the longest p95, since one stuck Trial would squeeze all the rest. The slowest is among the facts. */
export function latencyRows(source: ChartSource): RowsData {
  const { agents, query } = source
  const axis = resourceAxis(
    'latency',
    agents.flatMap(({ latency }) => latency?.p50_ms ?? []),
    agents.flatMap(({ latency, latency_spread: spread }) =>
      latency && spread ? [spread.p25_ms, latency.p95_ms] : [],
    ),
  )
  const place = (ms: number): number => placeOn(axis, ms)
  const rows = agents.map((agent): Row => {
    const { latency, latency_spread: spread } = agent
    const href = trialsOf(agent, query, { sort: '-latency' })
    if (!latency || !spread) {
      return {
        agent,
        href,
        value: null,
        detail: 'no timed Trials',
        spans: [],
        facts: [['Median', 'unknown']],
      }
    }
    const [p50, p95] = [formatDuration(latency.p50_ms), formatDuration(latency.p95_ms)]
    return {
      agent,
      href,
      value: p50,
      detail: `${latency.is_total ? 'total time · ' : ''}${describeRatio(source, agent, 'latency') ?? `p95 ${p95}`}`,
      point: place(latency.p50_ms),
      spans: [
        { from: place(spread.min_ms), to: place(spread.p25_ms), paint: MIDDLE_HALF, thin: true },
        { from: place(spread.p25_ms), to: place(spread.p75_ms), paint: MIDDLE_HALF },
        { from: place(spread.p75_ms), to: place(latency.p95_ms), paint: TAIL },
      ],
      facts: [
        ['Median', p50],
        ['p95', p95],
        ['Fastest', formatDuration(spread.min_ms)],
        ['Middle half', `${formatDuration(spread.p25_ms)} to ${formatDuration(spread.p75_ms)}`],
        ['Slowest', formatDuration(spread.max_ms)],
        ['Trials', `${formatCount(latency.trials)}${latency.is_total ? `, ${TOTAL_TIME}` : ''}`],
      ],
    }
  })
  const legend = [
    { label: 'Middle half of Trials', paint: MIDDLE_HALF },
    { label: 'Up to p95', paint: TAIL },
  ]
  return { rows, axis, legend }
}
