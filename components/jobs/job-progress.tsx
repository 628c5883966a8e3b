import clsx from 'clsx'
import type { ReactNode } from 'react'
import { countPlayed } from '@/lib/domain/job/status'
import type { JobSummary } from '@/lib/page-api/answers'
import { formatCount } from '@/lib/values/format'
import { ProgressBar } from '../ui/progress-bar'

/** The count of Trials, with a bar while some are unplayed. */
export function JobProgress({
  job: { totals },
  className,
}: {
  job: JobSummary
  className?: string
}): ReactNode {
  const played = countPlayed(totals.statuses)
  if (played === totals.trials) return <span className="tabular-nums">{formatCount(totals.trials)}</span>
  return (
    <span
      className={clsx('inline-flex items-center gap-x-2 gap-y-1 whitespace-nowrap tabular-nums', className)}
    >
      <ProgressBar label="Trials played" done={played} total={totals.trials} />
      {formatCount(played)} of {formatCount(totals.trials)}
    </span>
  )
}
