import type { Amount } from '@/lib/domain/spend/usage'
import { exceeds } from '../ranking'
import type { ComparedAgent } from './compared-agent'

/** What a score is weighed against. Less of each is better. */
export type Burden = 'cost' | 'tokens' | 'latency'

function wholeValue({ value, partial }: Amount): number | null {
  return partial ? null : value
}

/** Null unless wholly known: a lower bound must never pass for cheap. */
export function burdenOf(agent: ComparedAgent, burden: Burden): number | null {
  if (burden === 'latency') return agent.latency?.p50_ms ?? null
  return wholeValue(burden === 'cost' ? agent.cost_per_trial : agent.tokens_per_trial)
}

/** The Agents that no other beats on one count while matching on the other, from the lightest up. */
export function paretoFrontier<Agent extends ComparedAgent>(
  agents: readonly Agent[],
  burden: Burden,
): Agent[] {
  const points = agents.flatMap((agent) => {
    const { score } = agent
    const load = burdenOf(agent, burden)
    return score === null || load === null ? [] : [{ agent, score, load }]
  })
  type Point = (typeof points)[number]
  const leads = (a: Point, b: Point): boolean => exceeds(a.score, b.score) || exceeds(b.load, a.load)
  return points
    .filter((point) => !points.some((other) => leads(other, point) && !leads(point, other)))
    .sort((a, b) => a.load - b.load)
    .map(({ agent }) => agent)
}
