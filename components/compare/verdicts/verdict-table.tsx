import type { ReactNode } from 'react'
import { Card } from '@/components/ui/card'
import { Table } from '@/components/ui/table'
import type { Overview } from '@/lib/results/compare/overview'
import { baselineKey, candidateKey } from '@/lib/results/compare/pair'
import {
  describePair,
  describeSettling,
  formatPairedTasks,
  formatPoints,
  formatRatio,
  formatRatioInterval,
  formatSignedPoints,
  formatTally,
  labelPair,
} from '@/lib/results/compare/sentence'
import { explainNoise, formatP } from '@/lib/results/compare/small-print'
import { sortByFigure } from '@/lib/results/group'
import type { Pair } from '@/lib/results/schemas/comparison'
import { isUnitRange, UNKNOWN } from '@/lib/values/format'
import { VerdictBadge } from './verdict-badge'

function hasSimulatedPrices({ benchmarks }: Overview, pair: Pair): boolean {
  const keys = [candidateKey(pair), baselineKey(pair)]
  return (
    pair.cost_ratio !== null &&
    benchmarks.some(({ agents }) => agents.some(({ key, simulated }) => simulated && keys.includes(key)))
  )
}

function Ratio({ pair, of }: { pair: Pair; of: 'cost' | 'latency' }): ReactNode {
  const ratio = pair[`${of}_ratio`]
  if (ratio === null) return UNKNOWN
  return (
    <>
      {formatRatio(ratio)}
      <span className="text-muted">{formatRatioInterval(pair[`${of}_ratio_interval`])}</span>
    </>
  )
}

interface RowProps {
  overview: Overview
  pair: Pair
  showsBaseline: boolean
}

function VerdictRow({ overview, pair, showsBaseline }: RowProps): ReactNode {
  const labels = labelPair(overview, pair)
  const { delta, interval, p_adjusted } = pair
  const points = (difference: number): string => formatPoints(difference, pair.score_range)
  const costNote = hasSimulatedPrices(overview, pair) ? 'simulated' : pair.cost_ratio_estimated && 'est.'
  return (
    <tr title={describePair(pair, labels)}>
      <td className="w-35">
        <VerdictBadge verdict={pair.verdict} />
      </td>
      <th scope="row" className="min-w-40 wrap-anywhere sm:min-w-56">
        {labels.candidate}
        {showsBaseline && <span className="text-muted"> against {labels.baseline}</span>}
        <p className="text-xs text-muted">
          {[explainNoise(pair), describeSettling(pair)].filter(Boolean).join(' ')}
        </p>
      </th>
      <td className="figure">
        <span className="font-semibold">
          {delta === null ? UNKNOWN : formatSignedPoints(delta, pair.score_range)}
        </span>
        {interval && <span className="text-muted"> ({interval.map(points).join(' to ')})</span>}
      </td>
      <td className="figure">{formatPairedTasks(pair)}</td>
      <td className="figure">{formatTally(pair)}</td>
      <td className="figure">
        <Ratio pair={pair} of="cost" />
        {costNote && <span className="text-xs text-muted"> {costNote}</span>}
      </td>
      <td className="figure">
        <Ratio pair={pair} of="latency" />
      </td>
      <td className="figure text-muted">{p_adjusted === null ? UNKNOWN : formatP(p_adjusted)}</td>
    </tr>
  )
}

export function VerdictTable({ overview, pairs }: { overview: Overview; pairs: readonly Pair[] }): ReactNode {
  const [first] = pairs
  if (!first) return null
  const showsBaseline = new Set(pairs.map(baselineKey)).size > 1
  const gap = pairs.every(({ score_range }) => isUnitRange(score_range)) ? 'Points' : 'Difference'
  const correction = pairs.length > 1 ? ', allowing for the number of candidates' : ''
  return (
    <Card
      title={`Against ${showsBaseline ? 'the baseline' : labelPair(overview, first).baseline}`}
      note={`Brackets hold 95% intervals. p is the chance of so large a gap between equal Agents${correction}. A winner needs p under 0.05.`}
    >
      <Table label="Verdict of each candidate">
        <thead>
          <tr>
            <th scope="col">Verdict</th>
            <th scope="col">Candidate</th>
            {[gap, 'Tasks', 'Wins–losses', 'Cost', 'Latency', 'p'].map((heading) => (
              <th key={heading} scope="col" className="figure">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sortByFigure(pairs, ({ delta }) => delta, { descending: true }).map((pair) => (
            <VerdictRow
              key={candidateKey(pair)}
              pair={pair}
              overview={overview}
              showsBaseline={showsBaseline}
            />
          ))}
        </tbody>
      </Table>
    </Card>
  )
}
