import type { ReactNode } from 'react'
import { SimulatedTag } from './tag'

/** The one way to show an Agent's name, so that a simulated one is always marked. */
export function AgentName({ agent }: { agent: { name: string; simulated: boolean } }): ReactNode {
  return (
    <span className="inline-flex max-w-full min-w-0 items-center gap-1.5 align-bottom">
      <span className="truncate" title={agent.name}>
        {agent.name}
      </span>
      {agent.simulated && <SimulatedTag />}
    </span>
  )
}
