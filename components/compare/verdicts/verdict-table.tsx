import type { ReactNode } from 'react'
import { Table } from '@/components/ui/table'
import type { Overview, PairOverview } from '@/lib/results/compare/overview'
import { candidateKey } from '@/lib/results/compare/pair'
import { describePair, formatPoints, formatRatio, labelPair } from '@/lib/results/compare/sentence'
import { explainNoise, formatP } from '@/lib/results/compare/small-print'
import { formatCount, isUnitRange, UNKNOWN } from '@/lib/values/format'
import { VerdictBadge } from './verdict-badge'
import { hasSimulatedPrices } from './verdict-sentence'

interface RowProps {
  overview: Overview
  pair: PairOverview
  showsBaseline: boolean
}

function VerdictRow({ overview, pair, showsBaseline }: RowProps): ReactNode {
  const labels = labelPair(overview, pair)
  const { delta, interval, cost_ratio, latency_ratio, p_adjusted } = pair
  const points = (difference: number): string => formatPoints(difference, pair.score_range)
  const costNote = hasSimulatedPrices(overview, pair) ? 'simulated' : pair.cost_ratio_estimated && 'estimated'
  return (
    <tr title={describePair(pair, labels)}>
      <td className="w-35">
        <VerdictBadge verdict={pair.verdict} />
      </td>
      <th scope="row" className="min-w-40 wrap-anywhere sm:min-w-56">
        {labels.candidate}
        {showsBaseline && <span className="text-muted"> against {labels.baseline}</span>}
        <p className="text-xs text-muted">{explainNoise(pair)}</p>
      </th>
      <td className="figure">
        <span className="font-semibold">
          {delta === null ? UNKNOWN : `${delta > 0 ? '+' : ''}${points(delta)}`}
        </span>
        {interval && <span className="text-muted"> ({interval.map(points).join(' to ')})</span>}
      </td>
      <td className="figure">{formatCount(pair.shared_tasks)}</td>
      <td className="figure">
        {formatCount(pair.wins)}–{formatCount(pair.losses)}
      </td>
      <td className="figure">
        {cost_ratio === null ? UNKNOWN : formatRatio(cost_ratio)}
        {costNote && <span className="text-xs text-muted"> {costNote}</span>}
      </td>
      <td className="figure">{latency_ratio === null ? UNKNOWN : formatRatio(latency_ratio)}</td>
      <td className="figure text-muted">{p_adjusted === null ? UNKNOWN : formatP(p_adjusted)}</td>
    </tr>
  )
}

interface VerdictTableProps extends Omit<RowProps, 'pair'> {
  pairs: readonly PairOverview[]
}

export function VerdictTable({ pairs, ...shared }: VerdictTableProps): ReactNode {
  const gap = pairs.every(({ score_range }) => isUnitRange(score_range)) ? 'Points' : 'Difference'
  return (
    <Table label="Other verdicts">
      <thead>
        <tr>
          <th scope="col">Verdict</th>
          <th scope="col">Candidate</th>
          {[`${gap} (95% interval)`, 'Tasks', 'Wins–losses', 'Cost', 'Latency', 'p, Holm'].map((heading) => (
            <th key={heading} scope="col" className="figure">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {pairs.map((pair) => (
          <VerdictRow key={candidateKey(pair)} pair={pair} {...shared} />
        ))}
      </tbody>
    </Table>
  )
}
