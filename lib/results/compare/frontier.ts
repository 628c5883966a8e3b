import type { Amount } from '@/lib/domain/spend/usage'
import { exceeds } from '../ranking'
import type { ComparedAgent } from './compared-agent'

/** What an Agent uses to get its score. Less of each is better. */
export type Resource = 'cost' | 'tokens' | 'latency'

function wholeValue({ value, partial }: Amount): number | null {
  return partial ? null : value
}

/** Null unless wholly known: a lower bound would make the Agent look cheap. */
function resourceUseOf(agent: ComparedAgent, resource: Resource): number | null {
  if (resource === 'latency') return agent.latency?.p50_ms ?? null
  return wholeValue(resource === 'cost' ? agent.cost_per_trial : agent.tokens_per_trial)
}

/** The Agents that no other beats on one count while matching on the other, the lowest use first. */
export function paretoFrontier<Agent extends ComparedAgent>(
  agents: readonly Agent[],
  resource: Resource,
): Agent[] {
  const points = agents.flatMap((agent) => {
    const { score } = agent
    const use = resourceUseOf(agent, resource)
    return score === null || use === null ? [] : [{ agent, score, use }]
  })
  type Point = (typeof points)[number]
  const leads = (a: Point, b: Point): boolean => exceeds(a.score, b.score) || exceeds(b.use, a.use)
  return points
    .filter((point) => !points.some((other) => leads(other, point) && !leads(point, other)))
    .sort((a, b) => a.use - b.use)
    .map(({ agent }) => agent)
}
