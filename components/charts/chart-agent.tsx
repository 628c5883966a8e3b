import clsx from 'clsx'
import type { ReactNode } from 'react'
import { AgentName } from '@/components/ui/agent-name'
import { PartialTag } from '@/components/ui/tag'
import type { ComparedAgent } from '@/lib/results/compare/compared-agent'
import { Marker } from './frame/marker'
import type { SeriesLook } from './series-colors'

export interface ChartAgent extends ComparedAgent, SeriesLook {}

/** All that a mark needs to know of its Agent. */
export type MarkedAgent = Pick<ChartAgent, 'key' | 'name' | 'simulated' | 'job_label' | 'partial'> &
  SeriesLook

export function AgentLabel({
  agent,
  wraps,
}: {
  agent: Pick<ChartAgent, 'name' | 'simulated'> & Partial<Pick<ChartAgent, 'partial'>> & SeriesLook
  wraps?: boolean
}): ReactNode {
  return (
    <span className={clsx('flex min-w-0 gap-1.5 font-medium', wraps ? 'items-baseline' : 'items-center')}>
      <svg aria-hidden viewBox="-6 -6 12 12" className="size-2.5 shrink-0">
        <Marker look={agent} />
      </svg>
      <AgentName agent={agent} wraps={wraps} />
      {agent.partial && <PartialTag />}
    </span>
  )
}
