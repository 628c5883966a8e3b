import { trialsHref, VIEWS_ID } from '@/components/job/links'
import type { TrialQuery } from '@/lib/domain/trial/filter'
import { describeFewerTasks } from '@/lib/results/compare/compared-agent'
import type { ComparisonQuery } from '@/lib/results/compare/comparison'
import { baselineKey, candidateKey } from '@/lib/results/compare/pair'
import { formatRatio, formatRatioInterval } from '@/lib/results/compare/sentence'
import type { Pair } from '@/lib/results/schemas/comparison'
import { formatInterval, formatMean, type ScoreRange, UNIT_RANGE } from '@/lib/values/format'
import type { ChartAgent } from '../chart-agent'
import type { Fact } from './marks'

/** What every chart is drawn from. */
export interface ChartSource {
  agents: readonly ChartAgent[]
  query: ComparisonQuery
  /** The Jobs have Tasks that are not compared, which a list of their Trials would show too. */
  leavesTasksOut?: boolean
  /** With them, each row says how it stands against its baseline. */
  pairs?: readonly Pair[]
}

export function trialsOf(agent: ChartAgent, { tag }: ComparisonQuery, narrowed: TrialQuery = {}): string {
  return `${trialsHref(agent.job_id, { agent: agent.name, tag, ...narrowed })}#${VIEWS_ID}`
}

export function rangeOf(agents: readonly ChartAgent[]): ScoreRange {
  return agents[0]?.score_range ?? UNIT_RANGE
}

export function pairOf({ pairs }: ChartSource, { key }: ChartAgent): Pair | undefined {
  return pairs?.find((pair) => candidateKey(pair) === key)
}

export function isBaseline({ pairs = [] }: ChartSource, { key }: ChartAgent): boolean {
  return pairs.some((pair) => baselineKey(pair) === key)
}

/** Such as "1.8× (1.5 to 2.1)", against the Agent's baseline. */
export function describeRatio(source: ChartSource, agent: ChartAgent, of: 'cost' | 'latency'): string | null {
  if (isBaseline(source, agent)) return 'baseline'
  const pair = pairOf(source, agent)
  const ratio = pair?.[`${of}_ratio`] ?? null
  return pair && ratio !== null
    ? formatRatio(ratio) + formatRatioInterval(pair[`${of}_ratio_interval`])
    : null
}

export function scoreFacts(agent: ChartAgent): Fact[] {
  const { score, interval, score_range } = agent
  const fewer = describeFewerTasks(agent)
  return [
    ['Score', formatMean(score, score_range) + (fewer ? ` on ${fewer}` : '')],
    ['95% interval', formatInterval(interval, score_range)],
  ]
}
