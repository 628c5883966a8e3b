'use client'

import type { ReactNode } from 'react'
import { IDLE_POLL_MS, LIVE_POLL_MS, usePageRead, useRead } from '@/app/_lib/use-read'
import { JobFacts } from '@/components/job/job-facts'
import { JobHeader } from '@/components/job/job-header'
import { JobNotices } from '@/components/job/job-notices'
import { Leaderboard } from '@/components/job/overview/leaderboard'
import { Pilot } from '@/components/job/overview/pilot'
import { Reruns } from '@/components/job/overview/reruns'
import { SourceFigures } from '@/components/job/overview/source-figures'
import { VerdictChanges } from '@/components/job/overview/verdict-changes'
import { WhatWentWrong } from '@/components/job/overview/what-went-wrong'
import { commandsFor, referToTerminal, type RunCommand } from '@/components/launch/run-commands'
import { isBeingRun } from '@/lib/domain/job/status'
import { read } from '@/lib/page-api/read'
import { JobMenu } from '../job-menu'
import { RunButton } from '../run-button'
import { JobExports } from './job-exports'
import { JobTabs } from './job-tabs'

export function JobClient({ jobId: job_id }: { jobId: string }): ReactNode {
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
      <JobNotices resume={canResume && <RunButton job={job} command="resume" />} job={job} />
      {job.plan.sample && !overview.rescore && (
        <Pilot sample={job.plan.sample} projection={overview.projection} />
      )}
      <Leaderboard job={job} />
      <VerdictChanges job={job} rescore={overview.rescore} />
      <WhatWentWrong job={job} problems={overview.problems} retry={buttonFor('retry')} />
      <SourceFigures job={job} />
      <JobTabs job={job} />
    </div>
  )
}
