'use client'

import { type ReactNode, useEffect, useRef } from 'react'
import type { Excerpt } from '@/lib/viewing/search'

const NAME = 'found'
const STYLE = `::highlight(${NAME}) { background-color: #fde047; color: #18181d }`
const MAX_RANGES = 2_000

function patternOf(text: string): RegExp {
  const literal = text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
  return new RegExp(literal.replace(/\s+/g, '\\s+'), 'giu')
}

function findRanges(root: Node, pattern: RegExp): Range[] {
  const ranges: Range[] = []
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement?.closest('button')) continue
    for (const { 0: match, index } of (node.textContent ?? '').matchAll(pattern)) {
      const range = new Range()
      range.setStart(node, index)
      range.setEnd(node, index + match.length)
      if (ranges.push(range) === MAX_RANGES) return ranges
    }
  }
  return ranges
}

/** Colours a text wherever it is drawn within, without adding an element. */
export function Highlights({ text, children }: { text: string; children: ReactNode }): ReactNode {
  const ref = useRef<HTMLDivElement>(null)
  useEffect(() => {
    const root = ref.current
    if (!root || text === '' || !('highlights' in CSS)) return
    const pattern = patternOf(text)
    const paint = (): void => void CSS.highlights.set(NAME, new Highlight(...findRanges(root, pattern)))
    const observer = new MutationObserver(paint)
    observer.observe(root, { childList: true, characterData: true, subtree: true })
    paint()
    return () => {
      observer.disconnect()
      CSS.highlights.delete(NAME)
    }
  }, [text])
  return (
    <div ref={ref} className="min-w-0 flex-1">
      <style>{STYLE}</style>
      {children}
    </div>
  )
}

/** Stands above its record, in which the match may be folded away or past the cut. */
export function MatchExcerpt({ excerpt: { before, match, after } }: { excerpt: Excerpt }): ReactNode {
  return (
    <p className="mx-3 my-2 rounded-md border border-dashed border-line-strong px-3 py-1.5 text-xs wrap-anywhere text-muted sm:mx-4">
      <span className="mr-2 font-medium text-ink">Found in this record</span>
      {before}
      <mark className="bg-warn-soft text-ink">{match}</mark>
      {after}
    </p>
  )
}
