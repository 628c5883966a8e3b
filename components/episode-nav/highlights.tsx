'use client'

import { type ReactNode, useEffect } from 'react'
import type { Excerpt } from '@/lib/viewing/search'

const NAME = 'found'
const STYLE = `::highlight(${NAME}) { background-color: #fde047; color: #18181d }`
const MAX_RANGES = 2_000

function patternOf(text: string): RegExp {
  const literal = text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
  return new RegExp(literal.replace(/\s+/g, '\\s+'), 'giu')
}

/** Colours split a line into many nodes, so the text is searched whole. A button's words are the page's own. */
function findRanges(root: Node, pattern: RegExp): Range[] {
  const nodes: { node: Node; start: number }[] = []
  let whole = ''
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement?.closest('button, style, [popover]')) continue
    nodes.push({ node, start: whole.length })
    whole += node.textContent
  }
  let at = 0
  function pointAt(offset: number): [Node, number] {
    while ((nodes[at + 1]?.start ?? Infinity) < offset) at += 1
    const { node = root, start = 0 } = nodes[at] ?? {}
    return [node, offset - start]
  }
  const ranges: Range[] = []
  for (const { 0: match, index } of whole.matchAll(pattern)) {
    const range = new Range()
    range.setStart(...pointAt(index))
    range.setEnd(...pointAt(index + match.length))
    if (ranges.push(range) === MAX_RANGES) break
  }
  return ranges
}

/** Colours a text wherever the page draws it, without adding an element. */
export function Highlights({ text }: { text: string }): ReactNode {
  useEffect(() => {
    const root = document.querySelector('main')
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
  return <style>{STYLE}</style>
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
