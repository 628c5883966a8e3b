import { candidateKey } from '@/lib/results/compare/pair'
import { describePoints, formatSignedPoints, VERDICT_LABELS } from '@/lib/results/compare/sentence'
import { describeDenominator } from '@/lib/results/denominator'
import type { Pair } from '@/lib/results/schemas/comparison'
import { countOf, formatCount, formatInterval, formatMean, isUnitRange, UNKNOWN } from '@/lib/values/format'
import type { ChartAgent } from '../chart-agent'
import { roundAxis, wholeScoreAxis } from './axes'
import { type ChartSource, isBaseline, pairOf, rangeOf, scoreFacts, trialsOf } from './chart-source'
import type { Row, RowsData, Span } from './marks'

function intervalSpans(interval: readonly [number, number] | null): Span[] {
  return interval ? [{ from: interval[0], to: interval[1], paint: { opacity: 0.35 } }] : []
}

/** Such as "worse by 15 points" or "within noise (+2)". */
function describeVerdict({ verdict, delta, score_range }: Pair): string {
  const label = VERDICT_LABELS[verdict].replace(/^./, (first) => first.toLowerCase())
  if (delta === null) return label
  const isDecided = verdict === 'better' || verdict === 'worse'
  return isDecided
    ? `${label} by ${describePoints(Math.abs(delta), score_range)}`
    : `${label} (${formatSignedPoints(delta, score_range)})`
}

export function scoreRows(source: ChartSource, sharedTasks: number): RowsData {
  const { agents, query } = source
  const rows = agents.map((agent): Row => {
    const { score, interval, score_range: range } = agent
    const lacking =
      agent.tasks < sharedTasks && `${formatCount(agent.tasks)} of ${countOf(sharedTasks, 'Task')}`
    const pair = pairOf(source, agent)
    const standing = isBaseline(source, agent)
      ? 'baseline'
      : !pair && interval && formatInterval(interval, range)
    return {
      agent,
      href: trialsOf(agent, query),
      value: score === null ? null : formatMean(score, range),
      detail: [lacking, standing].filter(Boolean).join(' · '),
      verdict: pair && { kind: pair.verdict, text: describeVerdict(pair) },
      spans: intervalSpans(interval),
      point: score,
      facts: [
        ...scoreFacts(agent),
        ['Tasks', formatCount(agent.tasks)],
        ['Trials', describeDenominator(agent.outcomes)],
      ],
    }
  })
  return { rows, axis: wholeScoreAxis(rangeOf(agents)) }
}

/** The axis reaches as far on both sides of zero, so that a gain and a loss of one size look alike. */
export function differenceRows(
  agents: readonly ChartAgent[],
  pairs: readonly Pair[],
  hrefOf: (candidateKey: string) => string,
): RowsData {
  const range = rangeOf(agents)
  const signed = (gap: number): string => formatSignedPoints(gap, range)
  const rows = agents.flatMap((agent): Row[] => {
    const pair = pairs.find((one) => candidateKey(one) === agent.key)
    if (!pair) return []
    const value = pair.delta === null ? null : signed(pair.delta)
    const interval = pair.interval?.map(signed).join(' to ')
    const verdict = VERDICT_LABELS[pair.verdict]
    return [
      {
        agent,
        href: hrefOf(agent.key),
        value,
        detail: interval ? `${verdict} · ${interval}` : verdict,
        spans: intervalSpans(pair.interval),
        point: pair.delta,
        facts: [
          [isUnitRange(range) ? 'Points' : 'Difference', value ?? UNKNOWN],
          ['95% interval', interval ?? UNKNOWN],
          ['Verdict', verdict],
          ['Wins, losses, ties', [pair.wins, pair.losses, pair.ties].map(formatCount).join(', ')],
        ],
      },
    ]
  })
  const reach = Math.max(0, ...pairs.flatMap(({ interval }) => interval?.map(Math.abs) ?? [])) || 1
  return { rows, axis: roundAxis([-reach, reach], signed) }
}
