import type { ReactNode } from 'react'
import { countOf, formatCount } from '@/lib/domain/format'
import type { PlacedContrast } from '@/lib/store/compare/align-episodes'
import type { AlignedTrial } from '@/lib/store/compare/get-aligned-trial'
import { skipSharedStart } from './shared-start'
import { type Hand, HAND_LETTERS, HANDS } from './trial-heading'

interface PartingSummaryProps {
  sides: Record<Hand, AlignedTrial>
  contrast: PlacedContrast | undefined
  failed: boolean
  onTurn: (turn: number) => void
}

function answersDiffer({ left, right }: PartingSummaryProps['sides']): boolean {
  return left.answer.digest !== right.answer.digest
}

function describe({ same_actions, parting }: PlacedContrast, sides: PartingSummaryProps['sides']): string {
  const empty = HANDS.filter((hand) => sides[hand].episode.record_count === 0).map(
    (hand) => HAND_LETTERS[hand],
  )
  if (empty.length > 0)
    return `No episode was recorded for ${empty.join(' or ')}, so there is nothing to align.`
  const shared = countOf(same_actions, 'identical action')
  const alike = same_actions === 0 ? 'Neither takes an action' : `They take ${shared}`
  if (!parting && answersDiffer(sides)) return `${alike}, but their final answers differ.`
  if (!parting) return `They never part. ${alike}, and no answer differs.`
  const [stopped, going] = (parting.left ? (['right', 'left'] as const) : HANDS).map(
    (hand) => HAND_LETTERS[hand],
  )
  const isOneSided = !parting.left || !parting.right
  if (parting.by === 'answer') {
    return isOneSided
      ? `${alike}, but only ${going} gives a further answer.`
      : `${alike}, but their answers differ.`
  }
  if (same_actions === 0)
    return isOneSided ? `Only ${going} takes any action.` : 'They part at their first action.'
  return isOneSided
    ? `${stopped} stops acting after ${shared}, and ${going} goes on.`
    : `They part after ${shared}.`
}

/** Says where the two episodes first differ, and leads to that turn in each. */
export function PartingSummary({ sides, contrast, failed, onTurn }: PartingSummaryProps): ReactNode {
  const waiting = failed ? 'Could not find where they part. Trying again…' : 'Finding where they part…'
  const parting = contrast?.parting
  return (
    <div className="border-t py-1.5">
      <p role="status" className="px-3 font-medium sm:px-4">
        {contrast ? describe(contrast, sides) : waiting}
      </p>
      {contrast && !parting && answersDiffer(sides) && (
        <div className="grid text-xs sm:grid-cols-2 *:px-3 sm:*:px-4">
          {HANDS.map((hand) => (
            <p key={hand} title={sides[hand].answer.start} className="truncate leading-6">
              <span className="mr-1.5 font-medium sm:hidden">{HAND_LETTERS[hand]}</span>
              <span className="mr-1.5">Final answer</span>{' '}
              <code className="text-muted">{sides[hand].answer.start || 'none'}</code>
            </p>
          ))}
        </div>
      )}
      {parting && (
        <div className="grid text-xs sm:grid-cols-2 *:px-3 sm:*:px-4">
          {HANDS.map((hand) => {
            const move = parting[hand]
            if (!move) return <span key={hand} />
            const other = parting[hand === 'left' ? 'right' : 'left']
            const hasTurn = sides[hand].episode.turns !== null && move.turn > 0
            return (
              <button
                key={hand}
                type="button"
                title={move.label}
                onClick={() => onTurn(move.turn)}
                className="h-6 truncate text-left"
              >
                <span className="mr-1.5 font-medium sm:hidden">{HAND_LETTERS[hand]}</span>
                <span className="link mr-1.5">
                  {hasTurn ? `Turn ${formatCount(move.turn)}` : `Record ${formatCount(move.sequence)}`}
                </span>{' '}
                <code className="text-muted">{skipSharedStart(move.label, other?.label)}</code>
              </button>
            )
          })}
        </div>
      )}
    </div>
  )
}
