import type { ReactNode } from 'react'
import { AgentName } from '@/components/ui/agent-name'
import type { ComparedAgent } from '@/lib/results/compare/compared-agent'

export interface ChartAgent extends ComparedAgent {
  color: string
}

/** Two Jobs may each have an Agent of the same name. */
export function agentKey({ job_id, name }: ComparedAgent): string {
  return `${job_id}/${name}`
}

export function AgentLabel({ agent }: { agent: ChartAgent }): ReactNode {
  return (
    <span className="flex min-w-0 items-center gap-2 font-medium">
      <span className="size-2 shrink-0 rounded-full" style={{ background: agent.color }} />
      <AgentName agent={agent} />
    </span>
  )
}
