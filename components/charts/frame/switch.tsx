import clsx from 'clsx'
import type { ReactNode } from 'react'

interface SwitchProps<Option extends string> {
  label: string
  options: readonly Option[]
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
      className="flex shrink-0 rounded-md bg-sunken p-0.5 text-xs font-medium"
    >
      {options.map((option) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
          className={clsx(
            'h-6 rounded px-2 capitalize',
            option === value ? 'bg-surface ring-1 ring-line' : 'text-muted hover:text-ink',
          )}
        >
          {option}
        </button>
      ))}
    </div>
  )
}
