'use client'

import { useVirtualizer } from '@tanstack/react-virtual'
import clsx from 'clsx'
import {
  CircleSlash,
  Code,
  FileText,
  Hourglass,
  type LucideIcon,
  MessageSquare,
  Pencil,
  SquareTerminal,
  TriangleAlert,
  Wrench,
} from 'lucide-react'
import { type ReactNode, use, useEffect, useRef } from 'react'
import { TimelineContext } from '@/components/timeline/timeline-context'
import { MAX_LIST_PX } from '@/components/timeline/virtual-records'
import { countOf, formatCount, formatDecimal } from '@/lib/values/format'
import type { OutlineTurn } from '@/lib/viewing/outline'
import type { TurnKind } from '@/lib/viewing/turn-label'

const ROW_PX = 26

const ICONS: Record<TurnKind, LucideIcon> = {
  command: SquareTerminal,
  code: Code,
  edit: Pencil,
  read: FileText,
  wait: Hourglass,
  tool: Wrench,
  reply: MessageSquare,
  failure: CircleSlash,
}

interface OutlineRowProps {
  turn: OutlineTurn
  isCurrent: boolean
  onSelect: (sequence: number) => void
}

export function OutlineRow({ turn, isCurrent, onSelect }: OutlineRowProps): ReactNode {
  const { kind, label, more, has_error } = turn
  const Icon = ICONS[kind]
  const reward = use(TimelineContext).agentView ? null : turn.reward
  const rewarded = reward !== null && reward !== 0 && `${reward > 0 ? '+' : ''}${formatDecimal(reward)}`
  const name = [
    `Turn ${formatCount(turn.turn)}`,
    label,
    more > 0 && `and ${countOf(more, 'more action')}`,
    has_error && 'error',
    rewarded && `reward ${rewarded}`,
  ]
    .filter(Boolean)
    .join(', ')
  return (
    <button
      type="button"
      aria-label={name}
      title={name}
      aria-current={isCurrent ? 'step' : undefined}
      onClick={() => onSelect(turn.sequence)}
      className="flex size-full items-center gap-1.5 rounded px-2 text-left text-xs text-muted tabular-nums -outline-offset-2 hover:bg-sunken aria-[current]:bg-accent-soft aria-[current]:text-accent"
    >
      <span className="min-w-4 shrink-0 text-right">{formatCount(turn.turn)}</span>
      <Icon className={clsx('size-3 shrink-0', kind === 'edit' && 'text-accent')} />
      <span className={clsx('flex-1 truncate normal-nums', kind !== 'wait' && 'text-ink')}>{label}</span>
      {more > 0 && <span className="rounded bg-sunken px-1 text-[11px]/4">{`+${formatCount(more)}`}</span>}
      {rewarded && <span>{`reward ${rewarded}`}</span>}
      {has_error && <TriangleAlert className="size-3.5 shrink-0 text-warn" />}
    </button>
  )
}

interface OutlineProps {
  turns: number
  /** The turn that the reader is at. */
  current: number | null
  children: (turn: number) => ReactNode
}

/** Draws only the turns in sight, and keeps the current one among them. */
export function Outline({ turns, current, children }: OutlineProps): ReactNode {
  const scroller = useRef<HTMLElement>(null)
  const virtualizer = useVirtualizer({
    count: Math.min(turns, Math.floor(MAX_LIST_PX / ROW_PX)),
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    scrollPaddingStart: 2 * ROW_PX,
    scrollPaddingEnd: 4 * ROW_PX,
    overscan: 2,
    useFlushSync: false,
  })
  const isShown = Boolean(virtualizer.scrollRect?.height)
  useEffect(() => {
    if (current !== null && isShown) virtualizer.scrollToIndex(current - 1)
  }, [virtualizer, current, isShown])
  return (
    <nav
      ref={scroller}
      aria-label="Turns"
      className="max-h-[inherit] overflow-y-auto overscroll-contain p-1.5 [scrollbar-width:thin]"
    >
      <div className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => (
          <div key={index} className="absolute inset-x-0" style={{ top: start, height: ROW_PX }}>
            {children(index + 1)}
          </div>
        ))}
      </div>
    </nav>
  )
}
