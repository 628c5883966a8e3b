import type { ReactNode } from 'react'
import { formatCount } from '@/lib/values/format'

const MAX_SHOWN = 50

interface CitationsProps {
  citations: readonly number[]
  onCite: (sequence: number) => void
}

export function Citations({ citations, onCite }: CitationsProps): ReactNode {
  if (citations.length === 0) return null
  return (
    <p className="flex flex-wrap items-center gap-x-1 text-xs text-muted">
      In the timeline:
      {citations.slice(0, MAX_SHOWN).map((sequence, index) => (
        <button
          key={index}
          type="button"
          aria-label={`Go to record ${sequence}`}
          onClick={() => onCite(sequence)}
          className="link h-6 min-w-6"
        >
          #{sequence}
        </button>
      ))}
      {citations.length > MAX_SHOWN && `and ${formatCount(citations.length - MAX_SHOWN)} more`}
    </p>
  )
}
