import type { ReactNode } from 'react'
import { countOf } from '@/lib/domain/format'
import { countEnded } from '@/lib/domain/job-status'
import type { JobSummary } from '@/lib/store/jobs/get-job'
import { Notice } from '../ui/notice'

export function JobNotices({
  job: { status, interrupted, ending_reason, plan, totals },
}: {
  job: JobSummary
}): ReactNode {
  if (ending_reason) return <Notice tone="warning">{ending_reason}</Notice>
  if (totals.trials === 0 && status !== 'running') {
    return <Notice tone="info">The source holds no Trials, only the figures that it reported.</Notice>
  }
  if (!interrupted) return null
  const unfinished = totals.trials - countEnded(totals.statuses)
  return (
    <Notice tone="warning">
      This Job never finished, and nothing is running it. The scores leave out{' '}
      {countOf(unfinished, 'unfinished Trial')}.{' '}
      {plan.origin.kind === 'import' && 'If the run has gone on since, import it again.'}
    </Notice>
  )
}
