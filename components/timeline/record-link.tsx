'use client'

import { createContext, type ReactNode, use } from 'react'

export const FocusRecord = createContext<((sequence: number) => void) | undefined>(undefined)

/** Goes to another record, where the page can. */
export function RecordLink({ sequence, children }: { sequence: number; children?: ReactNode }): ReactNode {
  const onFocus = use(FocusRecord)
  const words = children ?? `record ${sequence}`
  if (!onFocus) return words
  return (
    <button
      type="button"
      onClick={() => onFocus(sequence)}
      className="link text-inherit decoration-current/40 hover:text-accent"
    >
      {words}
    </button>
  )
}
