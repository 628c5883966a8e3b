'use client'

import { type ReactNode, useSyncExternalStore } from 'react'

const MINUTE_MS = 60_000
const HOUR_MS = 60 * MINUTE_MS
const DAY_MS = 24 * HOUR_MS
const TICK_MS = 10_000

function subscribeToClock(onTick: () => void): () => void {
  const timer = setInterval(onTick, TICK_MS)
  return () => clearInterval(timer)
}

function formatMoment(at: string): string {
  return new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' })
}

function formatAge(at: string): string {
  const age = Date.now() - Date.parse(at)
  if (age < -MINUTE_MS || age >= 7 * DAY_MS)
    return new Date(at).toLocaleDateString(undefined, { dateStyle: 'medium' })
  if (age < MINUTE_MS) return 'just now'
  if (age < HOUR_MS) return `${Math.floor(age / MINUTE_MS)} min ago`
  return age < DAY_MS ? `${Math.floor(age / HOUR_MS)} h ago` : `${Math.floor(age / DAY_MS)} d ago`
}

const FORMATS = { age: formatAge, moment: formatMoment }

/** In the reader's own zone. The server cannot know that, so its paint has the UTC date for a moment. */
export function Time({ at, as = 'age' }: { at: string; as?: keyof typeof FORMATS }): ReactNode {
  const text = useSyncExternalStore(
    subscribeToClock,
    () => FORMATS[as](at),
    () => null,
  )
  return (
    <time
      dateTime={at}
      title={text === null ? at : formatMoment(at)}
      className="whitespace-nowrap tabular-nums"
    >
      {text ?? at.slice(0, 10)}
    </time>
  )
}
