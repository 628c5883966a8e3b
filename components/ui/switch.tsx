import clsx from 'clsx'
import type { ReactNode } from 'react'
import { formatCount } from '@/lib/values/format'

interface SwitchProps<Option extends string> {
  label: string
  options: readonly { id: Option; label: string; count?: number }[]
  value: Option
  onChange: (option: Option) => void
}

export function Switch<Option extends string>({
  label,
  options,
  value,
  onChange,
}: SwitchProps<Option>): ReactNode {
  return (
    <div
      role="group"
      aria-label={label}
      className="flex max-w-full overflow-x-auto rounded-md bg-line/60 p-0.5 text-xs font-medium"
    >
      {options.map(({ id: option, label: name, count }) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
          className={clsx(
            'h-6 rounded px-1.5 whitespace-nowrap -outline-offset-2 sm:px-2',
            option === value ? 'bg-surface ring-1 ring-line' : 'text-muted hover:text-ink',
          )}
        >
          {name} {count !== undefined && <span className="font-normal text-muted">{formatCount(count)}</span>}
        </button>
      ))}
    </div>
  )
}
