'use client'

import { type ReactNode, useState } from 'react'
import type { TrialFilter } from '@/lib/domain/trial/filter'
import type { JobSummary } from '@/lib/page-api/answers'
import { formatCount, markSimulated } from '@/lib/values/format'
import { Link } from '../ui/link'
import { trialsHref } from './links'

/** Of more, those with the fewest wait behind a button. */
const SHOWN_AGENTS = 6

interface AgentCountsProps {
  job: JobSummary
  filter: TrialFilter
  counts: readonly { agent: string; count: number }[]
}

/** How many of each Agent's Trials match a filter, with a link to them. */
export function AgentCounts({ job, filter, counts }: AgentCountsProps): ReactNode {
  const [showsAll, setShowsAll] = useState(false)
  const isCut = counts.length > SHOWN_AGENTS && !showsAll
  const ordered = counts.length > SHOWN_AGENTS ? counts.toSorted((a, b) => b.count - a.count) : counts
  const shown = isCut ? ordered.slice(0, SHOWN_AGENTS - 2) : ordered
  return (
    <ul className="flex flex-wrap gap-x-3">
      {shown.map(({ agent, count }) => (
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
      {isCut && (
        <li>
          <button type="button" onClick={() => setShowsAll(true)} className="link py-1">
            and {formatCount(counts.length - shown.length)} more Agents
          </button>
        </li>
      )}
    </ul>
  )
}
