'use client'

import clsx from 'clsx'
import { ChevronDown, ChevronUp, Search } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, type Ref, useEffect, useEffectEvent, useState } from 'react'
import { Button } from '@/components/ui/button'
import { countOf, formatCount } from '@/lib/values/format'
import type { Matches } from '@/lib/viewing/outline'
import { MAX_QUERY_LENGTH } from '@/lib/viewing/search-query'

const TYPING_PAUSE_MS = 250

export type Direction = 'next' | 'previous'

export interface Finding {
  text: string
  /** Undefined without a text, and until the first answer. */
  matches: Matches | undefined
  /** The first part of the page, outside the timeline, that holds the text. */
  elsewhere?: string
  onText: (text: string) => void
  onStep: (direction: Direction) => void
}

function describe({ count, position }: Matches, elsewhere?: string): string {
  if (count === 0) return elsewhere ? `In ${elsewhere}` : 'No match'
  return position === null ? countOf(count, 'record') : `${formatCount(position)} of ${formatCount(count)}`
}

export function FindBox({
  text,
  matches,
  elsewhere,
  onText,
  onStep,
  ref,
}: Finding & { ref: Ref<HTMLInputElement> }): ReactNode {
  // Null while the field shows the text of the address.
  const [typed, setTyped] = useState<string | null>(null)
  function submit(value: string): void {
    setTyped(null)
    onText(value)
  }
  const onPause = useEffectEvent(submit)
  useEffect(() => {
    if (typed === null) return
    const timer = setTimeout(() => onPause(typed), TYPING_PAUSE_MS)
    return () => clearTimeout(timer)
  }, [typed])

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    if (event.nativeEvent.isComposing) return
    if (event.key === 'Escape') event.currentTarget.blur()
    if (event.key !== 'Enter') return
    if (typed === null) onStep(event.shiftKey ? 'previous' : 'next')
    else submit(typed)
  }

  return (
    <div
      role="search"
      aria-label="Episode"
      className={clsx(
        'flex min-w-0 items-center max-md:flex-1 max-md:basis-24',
        text === '' ? 'md:w-44 xl:w-56' : 'md:w-80',
      )}
    >
      <label className="field flex min-w-0 flex-1 items-center gap-1.5 outline-accent focus-within:outline-2">
        <Search className="size-3.5 shrink-0 text-muted" />
        <input
          ref={ref}
          aria-label="Find in this Trial"
          placeholder="Find in this Trial"
          enterKeyHint="search"
          maxLength={MAX_QUERY_LENGTH}
          value={typed ?? text}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={onKeyDown}
          className="w-full min-w-0 outline-none placeholder:text-muted"
        />
        <span aria-live="polite" className="text-xs whitespace-nowrap text-muted tabular-nums">
          {matches && describe(matches, elsewhere)}
        </span>
      </label>
      {Boolean(matches?.count) && (
        <>
          <Button variant="quiet" aria-label="Previous match" onClick={() => onStep('previous')}>
            <ChevronUp className="size-3.5" />
          </Button>
          <Button variant="quiet" aria-label="Next match" onClick={() => onStep('next')}>
            <ChevronDown className="size-3.5" />
          </Button>
        </>
      )}
    </div>
  )
}
