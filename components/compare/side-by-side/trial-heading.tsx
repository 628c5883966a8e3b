import type { ReactNode } from 'react'
import { AgentName } from '@/components/ui/agent-name'
import { Cost, MadeUpTag } from '@/components/ui/amount'
import { Link } from '@/components/ui/link'
import { StatusBadge } from '@/components/ui/status-badge'
import { costOf } from '@/lib/domain/spend/usage'
import { agentUsageOf } from '@/lib/domain/trial/trial'
import type { AlignedTrial } from '@/lib/page-api/answers'
import { formatDuration, formatScore } from '@/lib/values/format'
import { trialBadge } from '@/lib/viewing/labels'

export const POSITIONS = ['left', 'right'] as const
export type Position = (typeof POSITIONS)[number]

/** On a phone the two Trials lie one above the other, and both may be the same Agent's, so each has a letter. */
export const POSITION_LETTERS: Record<Position, string> = { left: 'A', right: 'B' }

export function PositionMark({ position }: { position: Position }): ReactNode {
  return (
    <span className="inline-flex size-4 shrink-0 items-center justify-center rounded border border-line-strong text-[10px] font-semibold text-ink">
      {POSITION_LETTERS[position]}
    </span>
  )
}

interface TrialHeadingProps {
  position: Position
  side: AlignedTrial
  /** Where the two are from different Jobs. */
  jobLabel: string | null
  onAttempt: (trialId: string) => void
}

export function TrialHeading({ position, side, jobLabel, onAttempt }: TrialHeadingProps): ReactNode {
  const { trial, job, simulated, attempts } = side
  const cost = costOf(agentUsageOf(trial.spend))
  const name = `Trial ${POSITION_LETTERS[position]}`
  return (
    <section aria-label={name} className="min-w-0 space-y-1 px-3 py-2 sm:px-4">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <Link
          href={`/trials/${trial.id}`}
          className="flex max-w-full items-center gap-1.5 font-semibold hover:text-accent"
        >
          <PositionMark position={position} />
          <AgentName agent={{ name: trial.agent, simulated }} />
        </Link>
        {jobLabel && (
          <Link href={`/jobs/${job.id}`} className="truncate text-muted hover:text-ink">
            {jobLabel}
          </Link>
        )}
        <StatusBadge badge={trialBadge(trial, job.interrupted)} />
        {side.tests_not_run && (
          <span className="text-xs font-medium text-warn">Its tests seem not to have run</span>
        )}
      </div>
      <div className="flex flex-wrap items-center justify-between gap-x-2 gap-y-1">
        <dl className="flex flex-wrap gap-x-3 text-xs tabular-nums *:flex *:gap-1 [&_dt]:text-muted">
          <div>
            <dt>Score</dt>
            <dd>{formatScore(trial.score, job.score_range)}</dd>
          </div>
          <div>
            <dt>Cost</dt>
            <dd>
              <Cost amount={cost} /> {simulated && <MadeUpTag cost={cost} />}
            </dd>
          </div>
          <div>
            <dt>{trial.latency_is_total ? 'Total time' : 'Latency'}</dt>
            <dd>{formatDuration(trial.latency_ms)}</dd>
          </div>
        </dl>
        {attempts.length > 1 && (
          <select
            aria-label={`Attempt shown as ${name}`}
            value={trial.id}
            onChange={({ target }) => onAttempt(target.value)}
            className="field field-sizing-content min-h-6 max-w-full text-xs"
          >
            {attempts.map((attempt) => (
              <option key={attempt.id} value={attempt.id}>
                Attempt {attempt.attempt}: {trialBadge(attempt, job.interrupted).label}
              </option>
            ))}
          </select>
        )}
      </div>
      <p
        title={trial.reason ?? undefined}
        className="line-clamp-1 text-xs wrap-anywhere text-muted md:line-clamp-2"
      >
        {trial.reason}
      </p>
    </section>
  )
}
