import { formatMean, UNIT_RANGE } from '@/lib/values/format'
import { roundAxis, wholeScoreAxis } from './axes'
import { type ChartSource, trialsOf } from './chart-source'
import { shortLabels } from './labels'
import type { Entry, Fact, Point, PointsData } from './marks'

export const PASS_NAMES = { pass_at_k: 'pass@', pass_hat_k: 'pass^' }
export type PassRate = keyof typeof PASS_NAMES

export function largestK({ agents }: ChartSource): number {
  return Math.max(0, ...agents.map(({ pass_at_k }) => pass_at_k.length))
}

export function passCurves(source: ChartSource, rate: PassRate): PointsData & { entries: Entry[] } {
  const entries = source.agents.map((agent) => ({
    agent,
    href: trialsOf(agent, source.query),
    facts: agent[rate].map((chance, index): Fact => [`${PASS_NAMES[rate]}${index + 1}`, formatMean(chance)]),
  }))
  const labels = shortLabels(source.agents)
  const lines = entries.map((entry, position) => ({
    color: entry.agent.color,
    points: entry.agent[rate].map((y, index): Point => ({
      ...entry,
      x: index + 1,
      y,
      // At its end, so that colour alone does not say whose a line is.
      label: index === entry.facts.length - 1 ? labels[position] : undefined,
      qualifier: entry.agent.partial ? ' (partial)' : undefined,
      facts: entry.facts.slice(index, index + 1),
    })),
  }))
  const last = largestK(source)
  const ticks = roundAxis([1, last], String, 1).ticks.filter((k) => k > 1 && k <= last)
  return {
    entries,
    lines,
    points: lines.flatMap(({ points }) => points),
    x: { domain: [0.8, last + 0.2], ticks: [1, ...ticks], format: String, title: 'Attempts, k' },
    y: wholeScoreAxis(UNIT_RANGE),
  }
}
