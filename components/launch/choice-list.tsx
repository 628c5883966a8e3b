import clsx from 'clsx'
import type { ReactNode } from 'react'

/** Items go by their places in the eval's list. */
export interface ChoiceProps {
  chosen: ReadonlySet<number>
  onChange: (chosen: ReadonlySet<number>) => void
}

interface Item {
  position: number
  name: string
  label: ReactNode
  detail: string | null
}

export function withChoice(chosen: ReadonlySet<number>, positions: number[], isOn: boolean): Set<number> {
  const next = new Set(chosen)
  for (const position of positions) next[isOn ? 'add' : 'delete'](position)
  return next
}

export function ChoiceList({
  items,
  isWide = false,
  chosen,
  onChange,
}: { items: Item[]; isWide?: boolean } & ChoiceProps): ReactNode {
  return (
    <ul className={clsx('grid grid-cols-1 p-2', !isWide && 'sm:grid-cols-2')}>
      {items.map(({ position, name, label, detail }) => (
        <li key={name}>
          <label className="flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 hover:bg-sunken">
            <input
              type="checkbox"
              className="shrink-0"
              checked={chosen.has(position)}
              onChange={({ target }) => onChange(withChoice(chosen, [position], target.checked))}
            />
            {label}{' '}
            <span
              className={clsx(
                'truncate text-xs text-muted',
                isWide ? 'ml-auto max-w-1/4 shrink-0' : 'min-w-0 flex-1',
              )}
            >
              {detail}
            </span>
          </label>
        </li>
      ))}
    </ul>
  )
}
