'use client'

import type { ReactNode } from 'react'
import { useRead } from '@/app/_lib/use-read'
import { Leaderboard } from '@/components/job/overview/leaderboard'
import { SourceFigures } from '@/components/job/overview/source-figures'
import { hasFailures, WhatWentWrong } from '@/components/job/overview/what-went-wrong'
import { withTrialQuery } from '@/components/job/trial-query'
import { Card } from '@/components/ui/card'
import type { JobOverview, JobSummary } from '@/lib/page-api/answers'
import { read } from '@/lib/page-api/read'

interface JobResultsProps {
  job: JobSummary
  overview: JobOverview
  retry: ReactNode
}

export function JobResults({ job, overview: { tags }, retry }: JobResultsProps): ReactNode {
  // These take every Trial to work out, so the page does not wait for them. Their cells hold their place.
  const { data: tagScores } = useRead(tags.items.length > 0 ? read('tagScores', { job_id: job.id }) : null, {
    version: job.revision,
  })
  const { data: causes } = useRead(hasFailures(job) ? read('mainCauses', { job_id: job.id }) : null, {
    version: job.revision,
  })
  return (
    <Card className="overflow-hidden">
      <Leaderboard
        job={job}
        tags={tags}
        tagScores={tagScores}
        tagHref={(tag) => withTrialQuery(`/jobs/${job.id}`, { tag })}
      />
      {hasFailures(job) && <WhatWentWrong job={job} main={causes} retry={retry} />}
      <SourceFigures job={job} />
    </Card>
  )
}
