'use client'

import clsx from 'clsx'
import { UnfoldVertical } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { countOf } from '@/lib/values/format'
import type { ChangedLine } from '@/lib/viewing/changed-line'

/** How many unchanged lines stay in view on each side of a change. */
const CONTEXT = 2
/** Each line is an element, so no more than this are added at a time. */
const LINES_A_CLICK = 1_000

const LOOKS: Record<ChangedLine['change'], string> = {
  same: "before:content-['']",
  removed: "bg-bad-soft before:text-bad before:content-['−']",
  added: "bg-good-soft before:text-good before:content-['+']",
}
const ELEMENTS = { same: 'div', removed: 'del', added: 'ins' } as const

function Line({ change, text, parts }: ChangedLine): ReactNode {
  const Element = ELEMENTS[change]
  const mark = clsx('rounded-xs font-semibold', change === 'added' ? 'bg-good/20' : 'bg-bad/20')
  return (
    <Element
      className={clsx(
        'block min-h-4.5 pr-2 pl-6 wrap-anywhere whitespace-pre-wrap no-underline before:-ml-4 before:inline-block before:w-4',
        LOOKS[change],
      )}
    >
      {parts?.map((part, index) => (
        <span key={index} className={part.change === 'same' ? undefined : mark}>
          {part.text}
        </span>
      )) ?? text}
    </Element>
  )
}

function More({ children, onClick }: { children: string; onClick: () => void }): ReactNode {
  return (
    <button
      type="button"
      onClick={onClick}
      className="flex h-6 w-full items-center gap-1 px-2 font-sans font-medium text-muted hover:text-ink"
    >
      <UnfoldVertical className="size-3" /> {children}
    </button>
  )
}

/** A line, or how many unchanged ones are left out in its place. */
function foldUnchanged(lines: ChangedLine[]): (ChangedLine | number)[] {
  const isNear = (index: number): boolean =>
    lines.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1).some(({ change }) => change !== 'same')
  const rows: (ChangedLine | number)[] = []
  let run: ChangedLine[] = []
  function endRun(): void {
    rows.push(...(run.length > CONTEXT ? [run.length] : run))
    run = []
  }
  for (const [index, line] of lines.entries()) {
    if (isNear(index)) endRun()
    ;(isNear(index) ? rows : run).push(line)
  }
  endRun()
  return rows
}

interface ChangedLinesProps {
  lines: ChangedLine[]
  /** How many to show before the rest is folded away. */
  limit?: number
}

/** A diff by lines. The signs are drawn by CSS, so that a copied line is the line itself. */
export function ChangedLines({ lines, limit = 24 }: ChangedLinesProps): ReactNode {
  const [isWhole, setIsWhole] = useState(false)
  const [added, setAdded] = useState(0)
  const rows = isWhole ? lines : foldUnchanged(lines)
  const count = rows.length <= (limit + added) * 1.4 ? rows.length : limit + added
  const showMore = (): void => setAdded(added + LINES_A_CLICK)
  function showUnchanged(): void {
    setIsWhole(true)
    showMore()
  }
  return (
    <div className="overflow-hidden rounded-md border bg-surface py-1 font-mono text-xs/4.5">
      {rows.slice(0, count).map((row, index) =>
        typeof row === 'number' ? (
          <More key={index} onClick={showUnchanged}>
            {countOf(row, 'unchanged line')}
          </More>
        ) : (
          <Line key={index} {...row} />
        ),
      )}
      {count < rows.length && (
        <More onClick={showMore}>
          {`Show ${countOf(Math.min(rows.length - count, LINES_A_CLICK), 'more line')}`}
        </More>
      )}
    </div>
  )
}
