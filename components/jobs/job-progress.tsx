import type { ReactNode } from 'react'
import { formatCount } from '@/lib/domain/format'
import { countEnded } from '@/lib/domain/job-status'
import type { JobSummary } from '@/lib/store/jobs/get-job'

/** The count of Trials, with a bar while some have yet to end. */
export function JobProgress({ job: { totals } }: { job: JobSummary }): ReactNode {
  const ended = countEnded(totals.statuses)
  if (ended === totals.trials) return <span className="tabular-nums">{formatCount(totals.trials)}</span>
  return (
    <span className="inline-flex items-center gap-2 whitespace-nowrap tabular-nums">
      <span
        role="progressbar"
        aria-label="Trials ended"
        aria-valuenow={ended}
        aria-valuemax={totals.trials}
        className="h-1.5 w-14 overflow-hidden rounded-full bg-line"
      >
        <span
          className="block h-full bg-accent transition-[width] duration-700"
          style={{ width: `${(ended / totals.trials) * 100}%` }}
        />
      </span>
      {formatCount(ended)} of {formatCount(totals.trials)}
    </span>
  )
}
