import type { ReactNode } from 'react'
import type { AgentResult } from '@/lib/results/schemas/result'
import { describeOrderChange } from '@/lib/results/ranking'
import { AgentName } from '../ui/agent-name'

/** Names the first of several Agents, and says so where errors that were left out decide the order. */
export function HighestAgent({
  leader,
  agents,
}: {
  leader: AgentResult
  agents: readonly AgentResult[]
}): ReactNode {
  const orderChange = describeOrderChange(agents)
  return (
    <span className="inline-flex max-w-full flex-wrap gap-x-1.5">
      highest: <AgentName agent={leader} />
      {orderChange && (
        <span title={orderChange} className="text-warn">
          errors change the order
        </span>
      )}
    </span>
  )
}
