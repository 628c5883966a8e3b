import type { ReactNode } from 'react'
import { isExecuting } from '@/lib/domain/trial/status'
import type { AlignedTrial, PlacedContrast } from '@/lib/page-api/answers'
import { formatCount } from '@/lib/values/format'
import { describeContrast, MOVE_NAMES } from './describe-contrast'
import { type Position, POSITION_LETTERS, POSITIONS } from './trial-heading'

interface DivergenceSummaryProps {
  sides: Record<Position, AlignedTrial>
  contrast: PlacedContrast | undefined
  failed: boolean
  onTurn: (turn: number) => void
}

const ROW = 'grid text-xs sm:grid-cols-2 *:px-3 sm:*:px-4'

function describe(contrast: PlacedContrast, sides: DivergenceSummaryProps['sides']): string {
  const empty = POSITIONS.filter((position) => sides[position].episode.record_count === 0).map(
    (position) => POSITION_LETTERS[position],
  )
  if (empty.length > 0)
    return `No episode was recorded for ${empty.join(' or ')}, so there is nothing to compare.`
  const isUnfinished = POSITIONS.some((position) => isExecuting(sides[position].trial.status))
  return (isUnfinished ? 'So far: ' : '') + describeContrast(contrast)
}

/** Says where the two episodes first differ, and leads to that turn in each. */
export function DivergenceSummary({ sides, contrast, failed, onTurn }: DivergenceSummaryProps): ReactNode {
  const waiting = failed
    ? 'Could not find the first difference. Trying again…'
    : 'Finding the first difference…'
  const { divergences = [], final_answers } = contrast ?? {}
  return (
    <div className="border-t py-1.5">
      <p role="status" className="px-3 font-medium sm:px-4">
        {contrast ? describe(contrast, sides) : waiting}
      </p>
      {divergences.map((divergence, index) => (
        // On a phone, more than one pair would cover the episodes.
        <div key={divergence.by} className={index === 0 ? ROW : `${ROW} max-sm:hidden`}>
          {POSITIONS.map((position) => {
            const move = divergence[position]
            if (!move) return <span key={position} />
            const hasTurn = sides[position].episode.turns !== null && move.turn > 0
            return (
              <button
                key={position}
                type="button"
                title={move.label}
                onClick={() => onTurn(move.turn)}
                className="h-6 truncate text-left"
              >
                <span className="mr-1.5 font-medium sm:hidden">{POSITION_LETTERS[position]}</span>
                <span className="link mr-1.5">
                  {hasTurn ? `Turn ${formatCount(move.turn)}` : `Record ${formatCount(move.sequence)}`}
                </span>{' '}
                <span className="mr-1.5">{MOVE_NAMES[divergence.by]}</span>{' '}
                <code className="text-muted">{move.label}</code>
              </button>
            )
          })}
        </div>
      ))}
      {final_answers && divergences.every(({ by }) => by === 'prompt') && (
        <div className={ROW}>
          {POSITIONS.map((position) => (
            <p key={position} title={final_answers[position]} className="truncate leading-6">
              <span className="mr-1.5 font-medium sm:hidden">{POSITION_LETTERS[position]}</span>
              <span className="mr-1.5">Final answer</span>{' '}
              <code className="text-muted">{final_answers[position] || 'none'}</code>
            </p>
          ))}
        </div>
      )}
    </div>
  )
}
