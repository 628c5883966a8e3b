'use client'

import { Keyboard, Link2, ListOrdered, TriangleAlert } from 'lucide-react'
import { type ReactNode, type Ref, useId, useRef } from 'react'
import { Button } from '@/components/ui/button'
import { countOf, formatCount } from '@/lib/values/format'
import type { OutlineTotals } from '@/lib/viewing/outline'
import { type Direction, FindBox, type Finding } from './find-box'
import { KeyList, useEpisodeKeys } from './keys'

export interface Moves {
  toRecord: (which: Direction | 'first' | 'last') => void
  toTurn: (typed: string) => void
  toError: (direction: Direction) => void
  copyLink: () => void
}

interface ToolbarProps {
  totals: OutlineTotals | undefined
  /** The record that the reader is at, and its turn. */
  place: { sequence: number; turn: number | null }
  moves: Moves
  finding: Finding
  /** Where the outline has no room beside the timeline, a button opens it. */
  outline: { isOpen: boolean; toggle: () => void } | null
  /** Has the room that the controls leave. */
  strip: ReactNode
}

function TurnField({
  totals,
  place,
  moves,
  ref,
}: Pick<ToolbarProps, 'totals' | 'place' | 'moves'> & { ref: Ref<HTMLInputElement> }): ReactNode {
  const turns = formatCount(totals?.turns ?? 0)
  return (
    <label className="flex items-center gap-1.5 px-1 whitespace-nowrap text-muted tabular-nums">
      Turn
      <input
        ref={ref}
        aria-label="Jump to turn"
        enterKeyHint="go"
        placeholder={formatCount(place.turn ?? 1)}
        onBlur={({ currentTarget }) => (currentTarget.value = '')}
        onKeyDown={({ key, currentTarget }) => {
          if (key === 'Enter' && currentTarget.value.trim() !== '') moves.toTurn(currentTarget.value)
          if (key === 'Enter' || key === 'Escape') currentTarget.blur()
        }}
        style={{ width: `${turns.length + 4}ch` }}
        className="field text-center text-ink"
      />
      of {turns}
    </label>
  )
}

export function EpisodeToolbar(props: ToolbarProps): ReactNode {
  const { totals, place, moves, finding, outline, strip } = props
  const findField = useRef<HTMLInputElement>(null)
  const turnField = useRef<HTMLInputElement>(null)
  const keysId = useId()
  useEpisodeKeys({
    j: () => moves.toRecord('next'),
    k: () => moves.toRecord('previous'),
    g: () => moves.toRecord('first'),
    G: () => moves.toRecord('last'),
    t: () => turnField.current?.focus(),
    e: () => moves.toError('next'),
    E: () => moves.toError('previous'),
    '/': () => {
      findField.current?.focus()
      findField.current?.select()
    },
    n: () => finding.onStep('next'),
    N: () => finding.onStep('previous'),
    c: moves.copyLink,
    '?': () => document.getElementById(keysId)?.togglePopover(),
  })
  const linkLabel = `Copy a link to record ${place.sequence}`
  return (
    <div className="flex min-h-12 items-center gap-x-1.5 gap-y-1 px-2 py-1.5 max-md:flex-wrap">
      {outline && (
        <Button
          variant="quiet"
          aria-label="Outline"
          aria-expanded={outline.isOpen}
          onClick={outline.toggle}
          className="md:hidden"
        >
          <ListOrdered className="size-4" />
        </Button>
      )}
      <FindBox ref={findField} {...finding} />
      {strip}
      <span className="ml-auto max-md:hidden" />
      {totals && totals.turns > 1 && (
        <TurnField ref={turnField} totals={totals} place={place} moves={moves} />
      )}
      {totals && totals.errors > 0 && (
        <Button variant="quiet" title="Go to the next error (e)" onClick={() => moves.toError('next')}>
          <TriangleAlert className="size-3.5 text-warn" />
          <span className="max-md:sr-only">{countOf(totals.errors, 'error')}</span>
        </Button>
      )}
      <div className="flex max-md:hidden">
        <Button variant="quiet" aria-label={linkLabel} title={`${linkLabel} (c)`} onClick={moves.copyLink}>
          <Link2 className="size-4" />
        </Button>
        <Button
          variant="quiet"
          aria-label="Keys, and who saw what"
          title="Keys, and who could see each field (?)"
          popoverTarget={keysId}
        >
          <Keyboard className="size-4" />
        </Button>
      </div>
      <KeyList id={keysId} />
    </div>
  )
}
