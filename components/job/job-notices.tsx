import type { ReactNode } from 'react'
import { countOf } from '@/lib/domain/format'
import { countEnded } from '@/lib/domain/job/status'
import { splitStopReason } from '@/lib/domain/spend/spend-cap'
import { describePartScore } from '@/lib/results/denominator'
import { isRescore } from '@/lib/domain/job/plan'
import type { JobSummary } from '@/lib/store/jobs/get-job'
import { ranAgents } from '../launch/run-commands'
import { Command } from '../ui/copyable'
import { Notice } from '../ui/notice'
import { HoldUpNotice } from './hold-up-notice'

export function JobNotices({
  job: { id, status, interrupted, ending_reason, plan, totals, hold_up },
  resume,
}: {
  job: JobSummary
  /** Takes the place of the command, where the server can resume the Job. */
  resume: ReactNode
}): ReactNode {
  if (hold_up) return <HoldUpNotice holdUp={hold_up} />
  if (ending_reason) {
    const { text, command } = splitStopReason(ending_reason)
    const played = totals.trials - (totals.statuses.cancelled ?? 0)
    return (
      <Notice tone="warning">
        <p className="font-medium">{describePartScore(played, totals.trials)}</p>
        {text}
        {command && (resume || <Command>{command}</Command>)}
      </Notice>
    )
  }
  if (totals.trials === 0 && status !== 'running') {
    return <Notice tone="info">The source holds no Trials, only the figures that it reported.</Notice>
  }
  if (!interrupted) return null
  const unfinished = totals.trials - countEnded(totals.statuses)
  return (
    <Notice tone="warning">
      This Job never finished, and nothing is running it. The scores leave out{' '}
      {countOf(unfinished, 'unfinished Trial')}.{' '}
      {isRescore(plan)
        ? 'Rescore the original again.'
        : plan.origin.kind === 'import' && 'If the run has gone on since, import it again.'}
      {ranAgents(plan) && (
        <div className="mt-1.5">
          {resume || (
            <>
              To go on, run this where it was started: <Command>{`npx trialbook job resume ${id}`}</Command>
            </>
          )}
        </div>
      )}
    </Notice>
  )
}
