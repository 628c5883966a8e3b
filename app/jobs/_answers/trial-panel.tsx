'use client'

import clsx from 'clsx'
import dynamic from 'next/dynamic'
import { parseAsString, useQueryState } from 'nuqs'
import { type ReactNode, useEffect, useEffectEvent, useMemo, useRef, useState } from 'react'
import { PanelFrame } from '@/components/answers/panel-frame'
import { HasPanel, OpenTrial } from '@/components/answers/trial-link'
import { isWithin, usePageKeys } from '@/components/review/use-page-keys'
import { useRouter } from '@/components/ui/link'
import { formatCount } from '@/lib/values/format'
import { type ListMove, type ListPlace, type ListRows, placeOf, stepInList } from '@/lib/viewing/list-steps'
import type { DiffBase } from './panel-body'

const PanelBody = dynamic(async () => (await import('./panel-body')).PanelBody, { ssr: false })

const MOVE_KEYS = new Map<string, ListMove>([
  ['j', 'down'],
  ['ArrowDown', 'down'],
  ['k', 'up'],
  ['ArrowUp', 'up'],
  ['l', 'right'],
  ['ArrowRight', 'right'],
  ['h', 'left'],
  ['ArrowLeft', 'left'],
  [']', 'next'],
  ['[', 'previous'],
])
const PAGE_TURNS: Record<ListMove, number> = { down: 1, next: 1, up: -1, previous: -1, left: 0, right: 0 }
const BEFORE_THE_LIST: ListPlace = { row: -1, column: 0, attempt: 0 }

/** The page is 90rem wide and centred, with 1.5rem of padding. The panel covers the rest of its width on the right. */
const BESIDE_PANEL = 'lg:mr-[calc(var(--panel)-max(0px,50vw-45rem)-0.75rem)]'

export interface PagedList {
  rows: ListRows
  /** From 1. */
  page: number
  pageSize: number
  total: number
  onPage: (page: number, options: { history: 'replace' }) => void
}

interface TrialPanelProps {
  list: PagedList
  hrefOf: (trial: { id: string }) => string
  baseOf?: (place: ListPlace) => DiffBase | null
  /** The list, whose `TrialLink`s open the panel. */
  children: ReactNode
}

function linkTo(id: string): HTMLElement | null {
  return document.querySelector(`[data-trial="${CSS.escape(id)}"]`)
}

/** Where the Trial stood until it alone dropped out of the list, as it does when its label is rejected. */
function useVacatedPlace(
  { page, total }: PagedList,
  id: string | null,
  place: ListPlace | null,
): ListPlace | null {
  const [last, setLast] = useState({ id, page, total, place })
  const isSameList = last.id === id && last.page === page
  if (place && !(isSameList && last.total === total && last.place?.row === place.row))
    setLast({ id, page, total, place })
  return !place && isSameList && last.total === total + 1 ? last.place : null
}

/** Gives what a move does, or undefined where the list ends. A move past the page's edge turns it, and goes on there. */
function useMoves(
  { rows, page, pageSize, total, onPage }: PagedList,
  { place, vacated }: Record<'place' | 'vacated', ListPlace | null>,
  show: (id: string) => void,
): (move: ListMove) => (() => void) | undefined {
  const turning = useRef<{ move: ListMove; from: ListPlace }>(null)
  const hasLeftPage = place === null
  const goOn = useEffectEvent(() => {
    if (!turning.current) return
    const { move, from } = turning.current
    turning.current = null
    const id = stepInList(rows, { ...from, row: PAGE_TURNS[move] > 0 ? -1 : rows.length }, move)
    if (id) show(id)
  })
  useEffect(() => {
    if (hasLeftPage) goOn()
  }, [hasLeftPage])
  return (move) => {
    // The row below has moved up into a vacated place.
    const gap = vacated && { ...vacated, row: vacated.row - Number(PAGE_TURNS[move] > 0) }
    const id = stepInList(rows, place ?? gap ?? BEFORE_THE_LIST, move)
    if (id) return () => show(id)
    const to = page + PAGE_TURNS[move]
    if (!place || to === page || to < 1 || (to - 1) * pageSize >= total) return undefined
    return () => {
      if (turning.current) return
      turning.current = { move, from: place }
      onPage(to, { history: 'replace' })
    }
  }
}

/** Shows the Trial that the URL names beside a list, and steps through that list from it. */
export function TrialPanel({ list, hrefOf, baseOf, children }: TrialPanelProps): ReactNode {
  const [id, setId] = useQueryState('trial', parseAsString)
  const router = useRouter()
  const panel = useRef<HTMLElement>(null)
  // Back closes the panel in one step, however far the reader has gone in it.
  const opener = useMemo(
    () => ({ id, open: (next: string) => void setId(next, { history: id ? 'replace' : 'push' }) }),
    [id, setId],
  )
  const place = id ? placeOf(list.rows, id) : null
  const actionOf = useMoves(list, { place, vacated: useVacatedPlace(list, id, place) }, opener.open)

  useEffect(() => {
    if (!id) return
    linkTo(id)?.closest('td, th')?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
    panel.current?.scrollTo(0, 0)
    if (!panel.current?.contains(document.activeElement)) panel.current?.focus({ preventScroll: true })
  }, [id])

  function close(): void {
    if (id) linkTo(id)?.focus({ preventScroll: true })
    void setId(null)
  }

  usePageKeys(
    (event) => {
      if (!id || document.querySelector(':popover-open')) return undefined
      if (event.key === 'Escape') return close
      if (event.key === 'o') return () => router.push(hrefOf({ id }))
      const move = MOVE_KEYS.get(event.key)
      // Within the panel, an arrow scrolls whatever has the focus.
      if (!move || (event.key.startsWith('Arrow') && isWithin(event, 'aside [aria-busy] *'))) return undefined
      return () => {
        panel.current?.focus({ preventScroll: true })
        actionOf(move)?.()
      }
    },
    [...MOVE_KEYS.keys()],
  )

  const row = place && (list.page - 1) * list.pageSize + place.row + 1
  return (
    <div className="[--panel:clamp(30rem,42vw,50rem)]">
      <div className="@container">
        <div className={clsx('**:[td,th]:scroll-mt-48 **:[td,th]:scroll-mb-14', id && BESIDE_PANEL)}>
          <HasPanel value={Boolean(id)}>
            <OpenTrial value={opener}>{children}</OpenTrial>
          </HasPanel>
        </div>
      </div>
      {id && (
        <PanelFrame
          ref={panel}
          href={hrefOf({ id })}
          place={row === null ? null : `${formatCount(row)} of ${formatCount(list.total)}`}
          hasColumns={list.rows.some((cells) => cells.flatMap(({ ids }) => ids).length > 1)}
          actionOf={actionOf}
          onClose={close}
        >
          <PanelBody trialId={id} base={(place && baseOf?.(place)) ?? null} />
        </PanelFrame>
      )}
    </div>
  )
}
