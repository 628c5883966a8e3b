import clsx from 'clsx'
import { CalendarDays } from 'lucide-react'
import { type ReactNode, useId } from 'react'
import { Menu } from '../ui/menu'
import { useIsServerPaint } from '../ui/use-is-server-paint'
import type { JobQueryProps } from './job-sorting'

const SPANS = { Today: 1, 'Last 7 days': 7, 'Last 30 days': 30, 'Last 90 days': 90 }
const ENDS = [
  { name: 'since', label: 'From', time: '00:00:00.000' },
  { name: 'until', label: 'To', time: '23:59:59.999' },
] as const

/** As a date field holds it, in the reader's own zone. */
function localDay(moment: string): string {
  const date = new Date(moment)
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10)
}

function startOfLast(days: number): string {
  const now = new Date()
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1 - days).toISOString()
}

function describeRange({ since, until }: JobQueryProps['query']): string {
  const [from, to] = [since, until].map(
    (moment) => moment && new Date(moment).toLocaleDateString(undefined, { dateStyle: 'medium' }),
  )
  if (from && to) return `${from} to ${to}`
  return from ? `Since ${from}` : to ? `Until ${to}` : 'Date'
}

/** Days are the reader's own. The address holds moments, so that a link means the same in every zone. */
export function DateFilter({ query, onChange }: JobQueryProps): ReactNode {
  const id = useId()
  const isServerPaint = useIsServerPaint()
  const isInUse = Boolean(query.since ?? query.until)
  const choice = (label: string, since: () => string | null): ReactNode => (
    <button
      key={label}
      type="button"
      popoverTarget={id}
      popoverTargetAction="hide"
      onClick={() => onChange({ since: since(), until: null })}
      className="flex h-8 w-full items-center rounded-md px-2.5 hover:bg-sunken"
    >
      {label}
    </button>
  )
  return (
    <>
      <button
        type="button"
        popoverTarget={id}
        className={clsx('field flex items-center gap-1.5', isInUse && 'field-in-use')}
      >
        <CalendarDays className="size-3.5 opacity-70" /> {isServerPaint ? 'Date' : describeRange(query)}
      </button>
      <Menu id={id} label="Date" className="w-56">
        {choice('Any date', () => null)}
        {Object.entries(SPANS).map(([label, days]) => choice(label, () => startOfLast(days)))}
        <div className="mt-1 space-y-1.5 border-t px-2.5 pt-2 pb-1.5">
          {!isServerPaint &&
            ENDS.map(({ name, label, time }) => (
              <label key={name} className="flex items-center justify-between">
                {label}
                <input
                  type="date"
                  max="9999-12-31"
                  // React would put the old day back while a year is being typed.
                  ref={(field) => {
                    if (field && field !== document.activeElement)
                      field.value = query[name] ? localDay(query[name]) : ''
                  }}
                  onChange={({ target: { value } }) => {
                    if (!value.startsWith('0'))
                      onChange({ [name]: value ? new Date(`${value}T${time}`).toISOString() : null })
                  }}
                  className="field"
                />
              </label>
            ))}
        </div>
      </Menu>
    </>
  )
}
