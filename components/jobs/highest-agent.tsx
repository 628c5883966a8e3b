import type { ReactNode } from 'react'
import type { AgentResult } from '@/lib/results/schemas/result'
import { describeOrderChange, exceeds } from '@/lib/results/ranking'
import { countOf } from '@/lib/values/format'
import { AgentName } from '../ui/agent-name'

/** Names the first of several Agents, and says so where others tie with it, or errors that were left out decide the order. */
export function HighestAgent({
  leader,
  agents,
}: {
  leader: AgentResult
  agents: readonly AgentResult[]
}): ReactNode {
  const orderChange = describeOrderChange(agents)
  const tied = agents.filter(
    ({ name, score }) => name !== leader.name && score !== null && !exceeds(leader.score ?? 0, score),
  )
  return (
    <span className="inline-flex max-w-full flex-wrap gap-x-1.5">
      highest: <AgentName agent={leader} />
      {tied.length > 0 && (
        <span title={tied.map(({ name }) => name).join(', ')}>
          (tied with {countOf(tied.length, 'other')})
        </span>
      )}
      {orderChange && (
        <span title={orderChange} className="text-warn">
          errors change the order
        </span>
      )}
    </span>
  )
}
