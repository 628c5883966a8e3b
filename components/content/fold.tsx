'use client'

import { ChevronDown, ChevronUp } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import { countOf, oneLine } from '@/lib/values/format'
import { withoutMarkdown } from '@/lib/values/plain-words'
import { endOf, previewOf, toReadable } from './text'

interface FoldProps {
  text: string
  /** With 0, a long text is folded to the start of its first line. */
  lines?: number
  /** Shows the last lines too, which is where a program says how it went. */
  keepsEnd?: boolean
  children: (shown: string) => ReactNode
}

const FEW_LINES = 3
const LINE_LENGTH = 200

/** Draws only the start of a long text until the reader asks for all of it. */
export function Fold({ text, lines = 12, keepsEnd, children }: FoldProps): ReactNode {
  const [open, setOpen] = useState(false)
  const readable = useMemo(() => toReadable(text).replace(/^\n+/, '').trimEnd(), [text])
  const preview = previewOf(readable, lines || FEW_LINES)
  if (preview === null) return children(readable)
  const lineCount = readable.split('\n').length
  // A few long lines are cut for their length, and "all 2 lines" would promise less than is shown.
  const size =
    lineCount > (lines || FEW_LINES) + 1 ? countOf(lineCount, 'line') : countOf(readable.length, 'character')
  const Icon = open ? ChevronUp : ChevronDown
  const isOneLine = lines === 0 && !open
  return (
    <div className={isOneLine ? 'flex items-center gap-3' : 'contents'}>
      {isOneLine ? (
        <p className="min-w-0 flex-1 truncate text-muted">{oneLine(withoutMarkdown(preview), LINE_LENGTH)}</p>
      ) : (
        children(open ? readable : `${preview} …${keepsEnd ? endOf(readable, preview.length) : ''}`)
      )}
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex h-6 shrink-0 items-center gap-1 font-sans text-xs font-medium text-muted hover:text-ink"
      >
        <Icon className="size-3" />
        {open ? 'Show less' : `Show all ${size}`}
      </button>
    </div>
  )
}
