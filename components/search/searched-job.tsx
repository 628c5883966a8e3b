import type { ReactNode } from 'react'
import { trialHref, trialsHref } from '@/components/job/links'
import { MatchLink } from '@/components/job/trials/match-link'
import { AgentName } from '@/components/ui/agent-name'
import { ButtonLink } from '@/components/ui/button'
import { Card } from '@/components/ui/card'
import { Link } from '@/components/ui/link'
import { StatusBadge } from '@/components/ui/status-badge'
import { Time } from '@/components/ui/time'
import type { SearchedJob } from '@/lib/results/schemas/search'
import { describeJobMatches } from '@/lib/results/search-words'
import { trialBadge } from '@/lib/viewing/labels'

export function SearchedJobCard({ job, q }: { job: SearchedJob; q: string }): ReactNode {
  return (
    <Card
      title={job.name}
      note={
        <>
          {describeJobMatches(job)} · <Time at={job.created_at} />
          {job.archived && ' · Archived'}
        </>
      }
      actions={<ButtonLink href={trialsHref(job.id, { q })}>All matches in this Job</ButtonLink>}
    >
      <ul className="divide-y">
        {job.trials.map((trial) => {
          const href = trialHref(trial, { q })
          return (
            <li key={trial.id} className="px-4 py-2">
              <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
                <Link href={href} className="link max-w-full truncate font-medium">
                  {trial.task}
                </Link>
                <StatusBadge badge={trialBadge(trial, job.interrupted)} />
                <span className="min-w-0 text-muted">
                  <AgentName agent={{ name: trial.agent, simulated: trial.simulated }} />, attempt{' '}
                  {trial.attempt}
                </span>
              </div>
              {trial.match && (
                <MatchLink match={trial.match} href={href} executions={trial.execution_count} />
              )}
            </li>
          )
        })}
      </ul>
    </Card>
  )
}
