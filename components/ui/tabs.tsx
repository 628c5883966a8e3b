import clsx from 'clsx'
import type { ReactNode } from 'react'
import { formatCount } from '@/lib/values/format'

interface TabsProps<Id extends string> {
  label: string
  tabs: readonly { id: Id; label: string; count?: number }[]
  current: Id
  onSelect: (id: Id) => void
}

export function Tabs<Id extends string>({ label, tabs, current, onSelect }: TabsProps<Id>): ReactNode {
  return (
    <nav aria-label={label} className="flex overflow-x-auto border-b px-2 sm:gap-1">
      {tabs.map(({ id, label, count }) => (
        <button
          key={id}
          type="button"
          aria-current={id === current || undefined}
          onClick={() => onSelect(id)}
          className={clsx(
            'h-10 border-b-2 px-0.5 max-sm:grow sm:px-2 font-medium whitespace-nowrap -outline-offset-2',
            id === current ? 'border-accent' : 'border-transparent text-muted hover:text-ink',
          )}
        >
          {label}{' '}
          {count !== undefined && <span className="font-normal text-muted">{formatCount(count)}</span>}
        </button>
      ))}
    </nav>
  )
}
