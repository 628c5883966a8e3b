import { useCallback, useMemo, useState } from 'react'
import { usePageKeys } from '@/components/review/use-page-keys'
import type { ScrollControl } from '@/components/timeline/virtual-records'

const COVERED_PX = 112

export interface Reading {
  focused: number | null
  goTo: (sequence: number) => void
  scrollControl: ScrollControl
}

/** The keys that move through the work. They start from the record in sight, wherever the reader has scrolled. */
export function useReading(recordCount: number, onCite: (sequence: number) => void): Reading {
  const [{ focused, jumps }, setJump] = useState({ focused: null as number | null, jumps: 0 })
  const [scrolledTo, setScrolledTo] = useState<number | null>(null)
  const place = scrolledTo ?? focused ?? 1

  const goTo = useCallback(
    (sequence: number) => {
      setScrolledTo(null)
      setJump((last) => ({
        focused: sequence < 1 ? null : Math.min(sequence, recordCount),
        jumps: last.jumps + 1,
      }))
      if (sequence < 1) window.scrollTo(0, 0)
    },
    [recordCount],
  )
  const scrollControl = useMemo(
    () => ({ jumps, coveredPx: COVERED_PX, onScrollAway: setScrolledTo }),
    [jumps],
  )

  function cite(): void {
    if (place !== focused) goTo(place)
    onCite(place)
  }

  const actions = new Map([
    ['j', () => goTo(place === focused ? place + 1 : place)],
    ['k', () => goTo(place - 1)],
    ['g', () => goTo(0)],
    ['G', () => goTo(recordCount)],
    ['c', cite],
  ])
  usePageKeys(({ key }) => (recordCount > 0 ? actions.get(key) : undefined), ['j', 'k'])
  return { focused, goTo, scrollControl }
}
