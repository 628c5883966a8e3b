'use client'

import { useWindowVirtualizer } from '@tanstack/react-virtual'
import { type ReactNode, type RefObject, useEffect, useLayoutEffect, useRef, useState } from 'react'

export const ESTIMATED_ROW_PX = 150
/** The top bar and the page's header cover this much of the window. */
const COVERED_PX = 130
const END_MARGIN_PX = 48
/** A new record is drawn in two steps: a placeholder, and then its fields once they are read. */
const ARRIVAL_MS = 1_500
const SETTLING_MS = 5_000
const READER_EVENTS = ['wheel', 'pointerdown', 'keydown']

type ListRef = RefObject<HTMLElement | null>

/** How far down the page the list starts, which changes with what is above it. */
function useOffsetInPage(list: ListRef): number {
  const [offset, setOffset] = useState(0)
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => {
      if (list.current) setOffset(Math.round(list.current.getBoundingClientRect().top + window.scrollY))
    })
    observer.observe(document.body)
    return () => observer.disconnect()
  }, [list])
  return offset
}

/** Keeps the end in sight as records arrive, but only for a reader who could see it before. */
function useFollowEnd(list: ListRef, count: number, height: number): void {
  const before = useRef({ count, height, grewAt: -Infinity })
  useLayoutEffect(() => {
    const grewAt = count > before.current.count ? performance.now() : before.current.grewAt
    const growth = height - before.current.height
    before.current = { count, height, grewAt }
    if (!list.current || performance.now() - grewAt > ARRIVAL_MS) return
    const hidden = list.current.getBoundingClientRect().bottom - window.innerHeight
    if (hidden > 0 && hidden - growth <= END_MARGIN_PX) window.scrollBy(0, hidden + END_MARGIN_PX)
  }, [list, count, height])
}

/** True from a jump until the reader takes over, while the rows around its target load and change height. */
function useSettling(focused: number | null): RefObject<boolean> {
  const isSettling = useRef(false)
  useEffect(() => {
    isSettling.current = true
    const settle = (): void => void (isSettling.current = false)
    const timer = setTimeout(settle, SETTLING_MS)
    for (const type of READER_EVENTS) window.addEventListener(type, settle, { passive: true })
    return () => {
      clearTimeout(timer)
      for (const type of READER_EVENTS) window.removeEventListener(type, settle)
    }
  }, [focused])
  return isSettling
}

interface VirtualRecordsProps {
  count: number
  /** The sequence to scroll to. */
  focused: number | null
  children: (sequence: number) => ReactNode
}

/** Draws only the records near the window, however many there are. */
export function VirtualRecords({ count, focused, children }: VirtualRecordsProps): ReactNode {
  const list = useRef<HTMLDivElement>(null)
  const offset = useOffsetInPage(list)
  const virtualizer = useWindowVirtualizer({
    count,
    estimateSize: () => ESTIMATED_ROW_PX,
    overscan: 4,
    scrollMargin: offset,
    scrollPaddingStart: COVERED_PX,
    useFlushSync: false,
  })
  const height = virtualizer.getTotalSize()
  useFollowEnd(list, count, height)

  const isSettling = useSettling(focused)
  useEffect(() => {
    if (focused !== null && isSettling.current) virtualizer.scrollToIndex(focused - 1, { align: 'start' })
  }, [virtualizer, isSettling, focused, offset, height])

  const rows = virtualizer.getVirtualItems()
  return (
    <div
      ref={list}
      role="group"
      aria-label="Episode"
      style={{ height }}
      className="relative my-2 [overflow-anchor:none]"
    >
      <div className="absolute inset-x-0" style={{ top: (rows[0]?.start ?? 0) - offset }}>
        {rows.map(({ key, index }) => (
          <div key={key} data-index={index} ref={virtualizer.measureElement} className="flow-root">
            {children(index + 1)}
          </div>
        ))}
      </div>
    </div>
  )
}
