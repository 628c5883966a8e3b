import clsx from 'clsx'
import type { ReactNode } from 'react'

interface TabsProps<Id extends string> {
  label: string
  tabs: readonly { id: Id; label: ReactNode }[]
  current: Id
  onSelect: (id: Id) => void
}

export function Tabs<Id extends string>({ label, tabs, current, onSelect }: TabsProps<Id>): ReactNode {
  return (
    <nav aria-label={label} className="flex gap-1 overflow-x-auto border-b px-2">
      {tabs.map(({ id, label }) => (
        <button
          key={id}
          type="button"
          aria-current={id === current || undefined}
          onClick={() => onSelect(id)}
          className={clsx(
            'h-10 border-b-2 px-2 font-medium whitespace-nowrap -outline-offset-2',
            id === current ? 'border-accent' : 'border-transparent text-muted hover:text-ink',
          )}
        >
          {label}
        </button>
      ))}
    </nav>
  )
}
