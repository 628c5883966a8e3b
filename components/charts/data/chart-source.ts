import { trialsHref, VIEWS_ID } from '@/components/job/links'
import type { TrialQuery } from '@/lib/domain/trial/filter'
import { describeFewerTasks } from '@/lib/results/compare/compared-agent'
import type { ComparisonQuery } from '@/lib/results/compare/comparison'
import { formatInterval, formatMean, type ScoreRange, UNIT_RANGE } from '@/lib/values/format'
import type { ChartAgent } from '../chart-agent'
import type { Fact } from './marks'

/** What every chart is drawn from. */
export interface ChartSource {
  agents: readonly ChartAgent[]
  query: ComparisonQuery
  /** The Jobs have Tasks that are not compared, which a list of their Trials would show too. */
  leavesTasksOut?: boolean
}

export function trialsOf(agent: ChartAgent, { tag }: ComparisonQuery, narrowed: TrialQuery = {}): string {
  return `${trialsHref(agent.job_id, { agent: agent.name, tag, ...narrowed })}#${VIEWS_ID}`
}

export function rangeOf(agents: readonly ChartAgent[]): ScoreRange {
  return agents[0]?.score_range ?? UNIT_RANGE
}

export function scoreFacts(agent: ChartAgent): Fact[] {
  const { score, interval, score_range } = agent
  const fewer = describeFewerTasks(agent)
  return [
    ['Score', formatMean(score, score_range) + (fewer ? ` on ${fewer}` : '')],
    ['95% interval', formatInterval(interval, score_range)],
  ]
}
