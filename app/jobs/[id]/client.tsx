'use client'

import type { ReactNode } from 'react'
import { IDLE_POLL_MS, LIVE_POLL_MS, type Preloaded, useServerData } from '@/app/_lib/use-server-data'
import { JobFacts } from '@/components/job/job-facts'
import { JobHeader } from '@/components/job/job-header'
import { JobNotices } from '@/components/job/job-notices'
import { Leaderboard } from '@/components/job/overview/leaderboard'
import { Pilot } from '@/components/job/overview/pilot'
import { Reruns } from '@/components/job/overview/reruns'
import { SourceFigures } from '@/components/job/overview/source-figures'
import { VerdictChanges } from '@/components/job/overview/verdict-changes'
import { WhatWentWrong } from '@/components/job/overview/what-went-wrong'
import type { RunCommand } from '@/components/launch/run-commands'
import { isBeingRun } from '@/lib/domain/job/status'
import type { JobSummary } from '@/lib/store/jobs/get-job'
import type { JobOverview } from '@/lib/store/jobs/get-job-overview'
import { JobMenu } from '../job-menu'
import { RunButton } from '../run-button'
import { JobExports } from './job-exports'
import { JobTabs } from './job-tabs'
import type { TabData } from './read-tab'
import { jobUrl, overviewUrl } from './search-params'

interface JobClientProps {
  initialJob: JobSummary
  preloadedOverview: Preloaded<JobOverview>
  preloadedTab: Preloaded<TabData>
}

export function JobClient({ initialJob, preloadedOverview, preloadedTab }: JobClientProps): ReactNode {
  const url = jobUrl(initialJob.id)
  const job =
    useServerData(url, {
      preloaded: { url, data: initialJob },
      pollMs: (latest) => (isBeingRun(latest) ? LIVE_POLL_MS : IDLE_POLL_MS),
    }) ?? initialJob
  const overview =
    useServerData(overviewUrl(job.id), { preloaded: preloadedOverview, version: job.revision }) ??
    preloadedOverview.data
  const buttonFor = (command: RunCommand): ReactNode =>
    overview.was_queued && <RunButton job={job} command={command} />
  return (
    <div className="space-y-4">
      <JobHeader
        job={job}
        exports={<JobExports jobId={job.id} imported={job.plan.origin.kind === 'import'} />}
        menu={
          <>
            {/* A phone has no room for it, and the menu holds it too. */}
            <span className="contents max-sm:hidden">{buttonFor('cancel')}</span>
            <JobMenu job={job} />
          </>
        }
      />
      <JobFacts job={job} />
      <Reruns overview={overview} />
      <JobNotices resume={buttonFor('resume')} job={job} />
      {job.plan.sample && !overview.rescore && (
        <Pilot sample={job.plan.sample} projection={overview.projection} />
      )}
      <Leaderboard job={job} />
      <VerdictChanges job={job} rescore={overview.rescore} />
      <WhatWentWrong job={job} problems={overview.problems} retry={buttonFor('retry')} />
      <SourceFigures job={job} />
      <JobTabs job={job} preloaded={preloadedTab} />
    </div>
  )
}
