import { formatCost, formatTokens } from '@/lib/domain/spend/format-amount'
import type { WorkSummary } from '@/lib/results/agent-result'
import { describeFewerTasks } from '@/lib/results/compare/compared-agent'
import { type Resource, paretoFrontier } from '@/lib/results/compare/frontier'
import { formatDuration } from '@/lib/values/format'
import type { ChartAgent } from '../chart-agent'
import { fittedScoreAxis, placeOn, resourceAxis } from './axes'
import { type ChartSource, rangeOf, scoreFacts, trialsOf } from './chart-source'
import { shortLabels } from './labels'
import { TOTAL_TIME } from './latency'
import type { Entry, Point, PointsData } from './marks'
import { SPEND_MEASURES } from './spend'

export const RESOURCE_TITLES: Record<Resource, string> = {
  cost: 'Cost per Trial',
  tokens: 'Tokens per Trial',
  latency: 'Median latency',
}

interface Load extends Pick<Point, 'bound'> {
  value: number | null
  text: string
}

export function loadOf(agent: WorkSummary, resource: Resource, agents: readonly WorkSummary[]): Load {
  if (resource !== 'latency') {
    const amount = agent[SPEND_MEASURES[resource].field]
    const text = resource === 'cost' ? formatCost(amount, agent.cost_gap) : formatTokens(amount)
    return { value: amount.value, text, bound: amount.partial ? 'lower' : undefined }
  }
  const value = agent.latency?.p50_ms ?? null
  if (!agent.latency?.is_total) return { value, text: value === null ? 'unknown' : formatDuration(value) }
  const othersAreFiner = agents.some(({ latency }) => latency && !latency.is_total)
  return {
    value,
    text: `${formatDuration(value)}, ${TOTAL_TIME}`,
    bound: othersAreFiner ? 'upper' : undefined,
  }
}

function bracketed(...words: (string | false | undefined)[]): string {
  const present = words.filter(Boolean)
  return present.length > 0 ? ` (${present.join(', ')})` : ''
}

export interface TradeOff extends PointsData {
  entries: Entry[]
  /** Those without a score or without the figure. */
  undrawn: ChartAgent[]
}

/** Only exact figures over the same Tasks compete for the frontier, and it takes two of them to have one. */
export function tradeOff({ agents, query }: ChartSource, resource: Resource): TradeOff {
  const labels = shortLabels(agents)
  const loads = agents.map((agent, index) => ({
    agent,
    label: labels[index],
    ...loadOf(agent, resource, agents),
  }))
  const drawn = loads.filter(({ agent, value }) => value !== null && agent.score !== null)
  const rivals = drawn
    .filter(({ agent, bound }) => !bound && agent.tasks_lacking === 0)
    .map(({ agent }) => agent)
  const frontier = rivals.length > 1 ? paretoFrontier(rivals, resource) : []
  const standingOf = (agent: ChartAgent): string =>
    frontier.includes(agent) ? 'Yes' : frontier.length > 0 && rivals.includes(agent) ? 'No' : 'Not ranked'
  const entryOf = ({ agent, text }: (typeof loads)[number]): Entry => ({
    agent,
    href: trialsOf(agent, query, { sort: resource === 'latency' ? '-latency' : '-cost' }),
    facts: [...scoreFacts(agent), [RESOURCE_TITLES[resource], text], ['On the frontier', standingOf(agent)]],
  })
  const figures = drawn.flatMap(({ value }) => value ?? [])
  const axis = resourceAxis(
    resource,
    figures,
    figures.map((value) => value * 1.1),
  )
  const isEstimate = ({ agent }: { agent: ChartAgent }): boolean =>
    resource === 'cost' && agent.cost_per_trial.estimated && !agent.simulated
  // What holds for every point is said once, on the axis.
  const allEstimated = drawn.every(isEstimate)
  const points = drawn.map((load): Point => ({
    ...entryOf(load),
    x: placeOn(axis, load.value ?? 0),
    y: load.agent.score ?? 0,
    interval: load.agent.interval,
    label: load.label,
    qualifier: bracketed(
      describeFewerTasks(load.agent) ?? (load.agent.partial && 'partial'),
      load.bound === 'lower' && 'at least',
      !allEstimated && isEstimate(load) && 'est.',
    ),
    bound: load.bound,
    hollow: !rivals.includes(load.agent),
    ringed: frontier.includes(load.agent),
  }))
  return {
    points,
    lines: [{ points: points.filter(({ ringed }) => ringed).sort((a, b) => a.x - b.x) }],
    x: {
      ...axis,
      title: `${RESOURCE_TITLES[resource]}${bracketed(allEstimated && 'est.', axis.logarithmic && 'log scale')}`,
    },
    y: fittedScoreAxis(
      points.flatMap(({ y, interval }) => interval ?? y),
      rangeOf(agents),
    ),
    entries: loads.map(entryOf),
    undrawn: loads.filter((load) => !drawn.includes(load)).map(({ agent }) => agent),
  }
}
