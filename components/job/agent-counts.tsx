import type { ReactNode } from 'react'
import type { TrialFilter } from '@/lib/domain/trial/filter'
import type { JobSummary } from '@/lib/page-api/answers'
import { formatCount, markSimulated } from '@/lib/values/format'
import { Link } from '../ui/link'
import { trialsHref } from './links'

interface AgentCountsProps {
  job: JobSummary
  filter: TrialFilter
  counts: readonly { agent: string; count: number }[]
}

/** How many of each Agent's Trials match a filter, with a link to them. */
export function AgentCounts({ job, filter, counts }: AgentCountsProps): ReactNode {
  return (
    <ul className="flex flex-wrap gap-x-3">
      {counts.map(({ agent, count }) => (
        <li key={agent}>
          <Link
            href={trialsHref(job.id, { ...filter, agent })}
            scroll={false}
            className="block py-1 wrap-anywhere hover:underline"
          >
            {markSimulated(agent, job.totals.agents.find(({ name }) => name === agent)?.simulated)}{' '}
            <span className="font-medium tabular-nums">{formatCount(count)}</span>
          </Link>
        </li>
      ))}
    </ul>
  )
}
