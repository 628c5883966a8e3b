'use client'

import { Quote } from 'lucide-react'
import { createContext, type ReactNode, use } from 'react'

export const Citing = createContext<{ cited: readonly number[]; toggle: (sequence: number) => void } | null>(
  null,
)

/** Marks a record as evidence for a grade, where the page takes one. */
export function CiteButton({ sequence }: { sequence: number }): ReactNode {
  const citing = use(Citing)
  if (!citing) return null
  const isCited = citing.cited.includes(sequence)
  return (
    <button
      type="button"
      aria-label={`Cite record ${sequence}`}
      title="Cite as evidence (c)"
      aria-pressed={isCited}
      onClick={() => citing.toggle(sequence)}
      className="rounded-md p-1.5 hover:text-accent aria-pressed:bg-accent aria-pressed:text-on-accent"
    >
      <Quote className="size-3" />
    </button>
  )
}
