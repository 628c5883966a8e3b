import { ROUNDING_TOLERANCE } from '@/lib/domain/scoring/verifier-result'
import { countOf, formatMean } from '@/lib/values/format'
import type { AgentResult } from './schemas/result'

interface RankedAgent extends AgentResult {
  /** These two are known only in a comparison. */
  partial?: boolean
  tasks_lacking?: number
}

const MAX_FALLS_NAMED = 3

const list = new Intl.ListFormat('en-GB')

export function exceeds(a: number, b: number): boolean {
  return a > b + ROUNDING_TOLERANCE
}

/** Trials are played in order, so the Tasks that a partial Job reached are no fair sample of the others' Tasks. */
export function isUnranked({ partial, tasks_lacking }: RankedAgent): boolean {
  return Boolean(partial && tasks_lacking)
}

/** Highest score first. Then come the Agents that are not ranked, and those without a score. */
export function rankAgents<Agent extends RankedAgent>(agents: readonly Agent[]): Agent[] {
  const scoreOf = (agent: Agent): number => (isUnranked(agent) ? null : agent.score) ?? -Number.MAX_VALUE
  return agents.toSorted(
    (a, b) => scoreOf(b) - scoreOf(a) || Number(a.score === null) - Number(b.score === null),
  )
}

function orderOf(a: number | null, b: number | null): number | null {
  return a === null || b === null ? null : Number(exceeds(a, b)) - Number(exceeds(b, a))
}

/** Whether some two Agents would stand differently if infrastructure errors counted as 0. */
export function errorsChangeOrder(agents: readonly RankedAgent[]): boolean {
  const ranked = agents.filter((agent) => !isUnranked(agent))
  return ranked.some((a) =>
    ranked.some((b) => {
      const order = orderOf(a.score, b.score)
      return order !== null && order !== orderOf(a.score_errors_as_zero, b.score_errors_as_zero)
    }),
  )
}

/** Null where the order holds whether or not errors count. */
export function describeOrderChange<Agent extends RankedAgent>(
  agents: readonly Agent[],
  labelOf: (agent: Agent) => string = ({ name }) => name,
): string | null {
  if (!errorsChangeOrder(agents)) return null
  const fallOf = ({ score, score_errors_as_zero }: Agent): number =>
    (score ?? 0) - (score_errors_as_zero ?? 0)
  const falling = agents.filter(
    ({ score, score_errors_as_zero }) => score !== null && score !== score_errors_as_zero,
  )
  const isLong = falling.length > MAX_FALLS_NAMED + 1
  const named = isLong ? falling.toSorted((a, b) => fallOf(b) - fallOf(a)).slice(0, MAX_FALLS_NAMED) : falling
  const falls = named.map((agent) => {
    const [from, to] = [agent.score, agent.score_errors_as_zero].map((mean) =>
      formatMean(mean, agent.score_range),
    )
    return `${labelOf(agent)} would go from ${from} to ${to}`
  })
  const rest = isLong
    ? ` ${countOf(falling.length - named.length, 'other Agent')} would fall by no more than that.`
    : ''
  return `Counting infrastructure errors as 0 changes the order: ${list.format(falls)}.${rest}`
}

/** All the Agents of a Job share one. */
export function scoreRangeOf({
  agents,
}: {
  agents: readonly Pick<AgentResult, 'score_range'>[]
}): [number, number] {
  return agents[0]?.score_range ?? [0, 1]
}
