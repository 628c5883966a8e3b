'use client'

import { useWindowVirtualizer } from '@tanstack/react-virtual'
import {
  type ReactNode,
  type RefObject,
  useDeferredValue,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from 'react'
import { useIsServerPaint } from '../ui/use-is-server-paint'

export const ESTIMATED_ROW_PX = 150
/** Browsers cap an element's height, Firefox at under 18 million pixels. This leaves room for rows to grow. */
export const MAX_LIST_PX = 12_000_000
/** The top bar and the page's header cover this much of the window. */
const COVERED_PX = 130
const END_MARGIN_PX = 48
const OVERSCAN_ROWS = 3
/** The server knows no window. This many fill a usual one. */
const SERVER_DRAWN_ROWS = 5
const SETTLING_MS = 10_000
const READER_EVENTS = ['wheel', 'pointerdown', 'keydown']

type ListRef = RefObject<HTMLElement | null>

/** How far down the page the list starts, which changes with what is above it. Null until it is in the page. */
function useOffsetInPage(list: ListRef): number | null {
  const [offset, setOffset] = useState<number | null>(null)
  useLayoutEffect(() => {
    function measure(): void {
      if (list.current) setOffset(Math.round(list.current.getBoundingClientRect().top + window.scrollY))
    }
    measure()
    const observer = new ResizeObserver(measure)
    observer.observe(document.body)
    return () => observer.disconnect()
  }, [list])
  return offset
}

/** True from each change until the reader takes over, while rows load and change height. */
function useSettling(change: string | number): boolean {
  const [settled, setSettled] = useState<string | number | null>(null)
  useEffect(() => {
    const settle = (): void => setSettled(change)
    const timer = setTimeout(settle, SETTLING_MS)
    for (const type of READER_EVENTS) window.addEventListener(type, settle, { passive: true })
    return () => {
      clearTimeout(timer)
      for (const type of READER_EVENTS) window.removeEventListener(type, settle)
    }
  }, [change])
  if (settled !== null && settled !== change) setSettled(null)
  return settled !== change
}

/** Keeps the end in sight as records arrive, but only for a reader who could see it before. */
function useFollowEnd(list: ListRef, count: number, height: number): void {
  const [countAtOpening] = useState(count)
  const isArriving = useSettling(count) && count > countAtOpening
  const heightBefore = useRef(height)
  useLayoutEffect(() => {
    const growth = height - heightBefore.current
    heightBefore.current = height
    if (!list.current || !isArriving) return
    const hidden = list.current.getBoundingClientRect().bottom - window.innerHeight
    if (hidden > 0 && hidden - growth <= END_MARGIN_PX) window.scrollBy(0, hidden + END_MARGIN_PX)
  }, [list, isArriving, height])
}

/** Brings the end into sight at opening, so that there is an end to follow. */
function useOpenAtEnd(list: ListRef, isWanted: boolean, offset: number | null, height: number): void {
  const [wasWanted] = useState(isWanted)
  const isOpening = useSettling('opening') && wasWanted && isWanted && offset !== null
  useEffect(() => {
    if (!list.current || !isOpening) return
    const hidden = list.current.getBoundingClientRect().bottom - window.innerHeight
    if (hidden > 0) window.scrollBy(0, hidden + END_MARGIN_PX)
  }, [list, isOpening, offset, height])
}

export interface ScrollControl {
  /** More records are to come. Unless one is focused, the list opens at its end. */
  isLive?: boolean
  /** Raise it to scroll to the focused record once more. */
  jumps: number
  coveredPx: number
  /** Is told the first record in sight, or null while the focused one is in sight. */
  onScrollAway?: (sequence: number | null) => void
}

interface VirtualRecordsProps {
  count: number
  /** The sequence to scroll to. */
  focused: number | null
  scrollControl?: ScrollControl
  children: (sequence: number) => ReactNode
}

/** Draws only the records near the window, however many there are. */
export function VirtualRecords({ count, focused, scrollControl, children }: VirtualRecordsProps): ReactNode {
  const { isLive = false, jumps = 0, coveredPx = COVERED_PX } = scrollControl ?? {}
  const list = useRef<HTMLDivElement>(null)
  const isServerPaint = useIsServerPaint()
  const measuredOffset = useOffsetInPage(list)
  const offset = measuredOffset ?? 0
  // A link scrolls to the top only once the new page is in. Started before that, the list would scroll back.
  const enabled = isServerPaint || measuredOffset !== null
  // Fixed at opening, since a new estimate would move the rows under the reader.
  const [estimate] = useState(Math.min(ESTIMATED_ROW_PX, Math.floor(MAX_LIST_PX / count)))
  const opensAtStart = isServerPaint && focused === null
  // The rows in sight are painted first. Those that the server drew are there already.
  const overscan = useDeferredValue(OVERSCAN_ROWS, opensAtStart ? OVERSCAN_ROWS : 0)
  const virtualizer = useWindowVirtualizer({
    enabled,
    count,
    estimateSize: () => estimate,
    overscan,
    scrollMargin: offset,
    scrollPaddingStart: coveredPx,
    useFlushSync: false,
  })
  const height = enabled ? virtualizer.getTotalSize() : count * estimate
  useOpenAtEnd(list, isLive && focused === null, measuredOffset, height)
  useFollowEnd(list, count, height)

  const isJumping = useSettling(`${focused}/${jumps}`) && focused !== null && enabled
  useEffect(() => {
    if (isJumping) virtualizer.scrollToIndex(focused - 1, { align: 'start' })
  }, [virtualizer, isJumping, focused, jumps, offset, coveredPx, height])

  const rows = virtualizer.getVirtualItems()
  const windowTop = virtualizer.scrollOffset ?? 0
  const windowBottom = windowTop + (virtualizer.scrollRect?.height ?? 0)
  const inSight = rows
    .filter(({ start, end }) => end > windowTop + coveredPx + END_MARGIN_PX && start < windowBottom)
    .map(({ index }) => index + 1)
  const scrolledTo =
    isJumping || (focused !== null && inSight.includes(focused)) ? null : (inSight[0] ?? null)
  const report = useEffectEvent((sequence: number | null) => scrollControl?.onScrollAway?.(sequence))
  useEffect(() => report(scrolledTo), [scrolledTo])

  const drawn = opensAtStart
    ? Array.from({ length: Math.min(count, SERVER_DRAWN_ROWS) }, (_, index) => index)
    : rows.map(({ index }) => index)
  return (
    <div
      ref={list}
      role="group"
      aria-label="Episode"
      style={opensAtStart ? { minHeight: height } : { height }}
      className="relative my-2 [overflow-anchor:none]"
    >
      <div
        className="inset-x-0"
        style={opensAtStart ? undefined : { position: 'absolute', top: (rows[0]?.start ?? 0) - offset }}
      >
        {drawn.map((index) => (
          <div key={index} data-index={index} ref={virtualizer.measureElement} className="flow-root">
            {children(index + 1)}
          </div>
        ))}
      </div>
    </div>
  )
}
