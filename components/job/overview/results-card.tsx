import type { ReactNode } from 'react'
import type { JobOverview, JobSummary, MainCauses } from '@/lib/page-api/answers'
import type { TagScore } from '@/lib/results/tag-scores'
import { Card } from '../../ui/card'
import { withTrialQuery } from '../trial-query'
import { Leaderboard } from './leaderboard'
import { SourceFigures } from './source-figures'
import { hasFailures, WhatWentWrong } from './what-went-wrong'

interface ResultsCardProps {
  job: JobSummary
  tags: JobOverview['tags']
  /** These two are undefined until they have been read. */
  tagScores: TagScore[] | undefined
  causes: MainCauses | undefined
  retry: ReactNode
}

export function ResultsCard({ job, tags, tagScores, causes, retry }: ResultsCardProps): ReactNode {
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
