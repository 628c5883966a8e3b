'use client'

import type { ReactNode } from 'react'
import { IDLE_POLL_MS, LIVE_POLL_MS, usePageRead, useRead } from '@/app/_lib/use-read'
import { JobFacts } from '@/components/job/job-facts'
import { JobHeader } from '@/components/job/job-header'
import { JobNotices } from '@/components/job/job-notices'
import { Pilot } from '@/components/job/overview/pilot'
import { VerdictChanges } from '@/components/job/overview/verdict-changes'
import { commandsFor, referToTerminal, type RunCommand } from '@/components/launch/run-commands'
import { isBeingRun } from '@/lib/domain/job/status'
import { read } from '@/lib/page-api/read'
import type { JobTab } from '@/lib/viewing/job-query'
import { JobMenu } from '../job-menu'
import { RunButton } from '../run-button'
import { JobExports } from './job-exports'
import { JobResults } from './job-results'
import { JobTabs } from './job-tabs'
import { ScanButton } from './scan-button'

export function JobClient({ jobId: job_id, firstTab }: { jobId: string; firstTab: JobTab }): ReactNode {
  const job = usePageRead(read('job', { job_id }), {
    pollMs: (latest) => (isBeingRun(latest) ? LIVE_POLL_MS : IDLE_POLL_MS),
  })
  const overview = usePageRead(read('jobOverview', { job_id }), { version: job.revision })
  const buttonFor = (command: RunCommand): ReactNode =>
    overview.was_queued && <RunButton job={job} command={command} />
  // The answer takes a whole Job to work out, so it is asked for only where the notice depends on it.
  const mayResume = !overview.was_queued && commandsFor(job).includes('resume')
  const { data: controls } = useRead(mayResume ? read('jobControls', { job_id }) : null, {
    version: job.revision,
  })
  const canResume =
    overview.was_queued || (controls && !referToTerminal('resume', controls, { jobId: job.id }))
  return (
    <div className="flex flex-col gap-3">
      <JobHeader
        job={job}
        exports={
          <JobExports jobId={job.id} firstTab={firstTab} imported={job.plan.origin.kind === 'import'} />
        }
        menu={
          <>
            {/* A phone has no room for these. The menu can cancel too. */}
            <span className="contents max-sm:hidden">
              {job.totals.trials > 0 && !isBeingRun(job) && <ScanButton jobId={job.id} firstTab={firstTab} />}
              {buttonFor('cancel')}
            </span>
            <JobMenu job={job} />
          </>
        }
      />
      <JobFacts job={job} overview={overview} />
      <JobNotices resume={canResume && <RunButton job={job} command="resume" />} job={job} />
      {job.plan.sample && !overview.rescore && (
        <Pilot sample={job.plan.sample} projection={overview.projection} />
      )}
      <JobResults job={job} overview={overview} retry={buttonFor('retry')} />
      <VerdictChanges job={job} rescore={overview.rescore} />
      <JobTabs job={job} firstTab={firstTab} />
    </div>
  )
}
