'use client'

import { ChevronDown, ChevronUp } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import { countOf } from '@/lib/values/format'
import { previewOf, toReadable } from './text'

interface FoldProps {
  text: string
  lines?: number
  children: (shown: string) => ReactNode
}

/** Draws only the start of a long text until the reader asks for all of it. */
export function Fold({ text, lines = 12, children }: FoldProps): ReactNode {
  const [open, setOpen] = useState(false)
  const readable = useMemo(() => toReadable(text).replace(/^\n+/, '').trimEnd(), [text])
  const preview = previewOf(readable, lines)
  if (preview === null) return children(readable)
  const lineCount = readable.split('\n').length
  // A few long lines are cut for their length, and "all 2 lines" would promise less than is shown.
  const size = lineCount > lines + 1 ? countOf(lineCount, 'line') : countOf(readable.length, 'character')
  const Icon = open ? ChevronUp : ChevronDown
  return (
    <>
      {children(open ? readable : `${preview} …`)}
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex h-6 items-center gap-1 font-sans text-xs font-medium text-muted hover:text-ink"
      >
        <Icon className="size-3" />
        {open ? 'Show less' : `Show all ${size}`}
      </button>
    </>
  )
}
