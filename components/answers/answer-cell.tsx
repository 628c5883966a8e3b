import clsx from 'clsx'
import type { ReactNode } from 'react'
import { formatCost } from '@/lib/domain/spend/format-amount'
import type { AnswerCell } from '@/lib/page-api/answers'
import { formatCount, formatDuration, formatScore, markSimulated } from '@/lib/values/format'
import type { AnswerText } from '@/lib/viewing/answer-text'
import { type BadgeKind, trialBadge } from '@/lib/viewing/labels'
import { AttemptLink } from '../job/trials/attempt-mark'
import { BADGE_LOOKS, BadgeIcon } from '../ui/status-badge'
import { AnswerLines } from './answer-text'
import { type AnswerColumn, labelColumn } from './columns'
import { TrialLink } from './trial-link'

const TINTS: Partial<Record<BadgeKind, string>> = { failed: 'bg-bad-soft/45', error: 'bg-warn-soft/45' }
const REASON_COLORS: Partial<Record<BadgeKind, string>> = { failed: 'text-bad', error: 'text-warn' }

interface CellProps {
  column: AnswerColumn
  cell: AnswerCell | undefined
  against: AnswerText | null | undefined
  /** What a link to a Trial's page ends with. */
  search: string
}

type Shown = NonNullable<AnswerCell['shown']>

function figuresOf({ cost, latency_ms, latency_is_total, carried }: Shown): string {
  return [
    cost.value !== null && formatCost(cost),
    latency_ms !== null && formatDuration(latency_ms) + (latency_is_total ? ' in all' : ''),
    carried && 'carried over',
  ]
    .filter(Boolean)
    .join(' · ')
}

function Answer({ column, cell, shown, against, search }: CellProps & { shown: Shown }): ReactNode {
  const { kind, label } = trialBadge(shown, cell?.interrupted ?? false)
  const { id, answer, score, reason } = shown
  const isScoreSaid = score === null || score === { passed: 1, failed: 0 }[kind as string]
  // Where there is no pass mark, the score is the finding.
  const finding = kind === 'passed' || kind === 'measured' ? null : reason
  return (
    <>
      <TrialLink trialId={id} href={`/trials/${id}${search}`} className="answer-link">
        <span
          title={label}
          className={clsx('relative z-1 mt-px h-fit rounded p-0.5', BADGE_LOOKS[kind].colors)}
        >
          <BadgeIcon kind={kind} />
          <span className="sr-only">{label}: </span>
        </span>
        {answer ? (
          <AnswerLines text={answer} against={against} />
        ) : (
          <span className="text-muted italic">{reason === null ? label : 'No answer'}</span>
        )}
      </TrialLink>
      {(finding || !isScoreSaid) && (
        <p
          className={clsx('line-clamp-2 text-[11px]/3.5 wrap-anywhere', REASON_COLORS[kind] ?? 'text-muted')}
        >
          {finding}{' '}
          {!isScoreSaid && (
            <span className="whitespace-nowrap text-muted">
              Score {formatScore(score, column.score_range)}
            </span>
          )}
        </p>
      )}
    </>
  )
}

export function AnswerTableCell(props: CellProps): ReactNode {
  const { column, cell, search } = props
  const tint = cell?.shown && TINTS[trialBadge(cell.shown, cell.interrupted).kind]
  return (
    <td
      data-label={markSimulated(labelColumn(column), column.simulated)}
      className={clsx('answer-cell', tint)}
    >
      {cell?.task_differs && <p className="text-xs font-medium text-warn">The Task differs in this Job</p>}
      {cell?.shown ? (
        <Answer {...props} shown={cell.shown} />
      ) : (
        <p className="grow text-muted italic">{cell ? 'No such attempt' : 'Not run'}</p>
      )}
      <div className="mt-auto flex flex-wrap items-center justify-between gap-x-2 gap-y-0.5 text-[11px]/4 text-muted tabular-nums">
        {/* Its least width makes the marks wrap alike in every column. */}
        {cell?.shown && <span className="min-w-36">{figuresOf(cell.shown)}</span>}
        {cell && cell.marks.length > 0 && (
          <div className="relative flex flex-wrap items-center gap-1 py-0.5 *:[a]:size-5">
            {cell.marks.map((mark) => (
              <AttemptLink
                key={mark.id}
                attempt={mark}
                href={`/trials/${mark.id}${search}`}
                range={column.score_range}
                interrupted={cell.interrupted}
                isShown={mark.id === cell.shown?.id}
              />
            ))}
            {cell.attempts > cell.marks.length && (
              <span className="text-xs text-muted">
                and {formatCount(cell.attempts - cell.marks.length)} more
              </span>
            )}
          </div>
        )}
      </div>
    </td>
  )
}
