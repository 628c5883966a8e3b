import type { ReactNode } from 'react'
import type { JobSummary } from '@/lib/page-api/answers'
import { describeDenominator, describePasses } from '@/lib/results/denominator'
import { rankAgents } from '@/lib/results/ranking'
import { countOf, formatMean } from '@/lib/values/format'
import { needsPartialMark } from '@/lib/viewing/job-query'
import { jobBadge } from '@/lib/viewing/labels'
import { HighestAgent } from '../jobs/highest-agent'
import { JobTags } from '../jobs/job-tags'
import { ButtonLink } from '../ui/button'
import { PageHeader } from '../ui/page-header'
import { StatusBadge } from '../ui/status-badge'
import { PartialTag } from '../ui/tag'

function LeadingScore({ job: { totals } }: { job: JobSummary }): ReactNode {
  const [leader] = rankAgents(totals.agents)
  if (!leader || leader.score === null) return null
  const passes = describePasses(leader)
  return (
    <span className="min-w-0 text-xs/5 text-muted">
      <span className="mr-1 text-sm font-semibold text-ink tabular-nums">
        {formatMean(leader.score, leader.score_range)}
      </span>{' '}
      of {describeDenominator(leader.outcomes)}
      {passes && ` · ${passes}`}
      {totals.agents.length > 1 && (
        <>
          &nbsp;· <HighestAgent leader={leader} agents={totals.agents} />
        </>
      )}
    </span>
  )
}

/** What stands beside a Job's name. */
export function JobStanding({ job }: { job: JobSummary }): ReactNode {
  return (
    <>
      <StatusBadge badge={jobBadge(job)} />
      {needsPartialMark(job) && <PartialTag />}
      <LeadingScore job={job} />
      <JobTags job={job} />
    </>
  )
}

export function JobHeader({
  job,
  exports,
  menu,
}: {
  job: JobSummary
  exports: ReactNode
  menu: ReactNode
}): ReactNode {
  const awaiting = job.totals.statuses.awaiting_review ?? 0
  return (
    <PageHeader
      trail={[{ label: 'Jobs', href: '/jobs' }]}
      title={job.name}
      status={<JobStanding job={job} />}
      actions={
        <>
          {exports}
          <ButtonLink href={`/compare?job=${job.id}`}>Compare</ButtonLink>
          {awaiting > 0 && !job.archived && (
            <ButtonLink variant="primary" href="/reviews">
              Grade {countOf(awaiting, 'Trial')}
            </ButtonLink>
          )}
          {menu}
        </>
      }
    />
  )
}
