'use client'

import { type ReactNode, use } from 'react'
import { TimelineContext } from './timeline-context'

/** Goes to another record, where the page can. */
export function RecordLink({ sequence, children }: { sequence: number; children?: ReactNode }): ReactNode {
  const { onFocus } = use(TimelineContext)
  const words = children ?? `record ${sequence}`
  if (!onFocus) return words
  return (
    <button type="button" onClick={() => onFocus(sequence)} className="link">
      {words}
    </button>
  )
}
