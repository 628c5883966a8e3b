import clsx from 'clsx'
import type { ReactNode } from 'react'
import { formatCount } from '@/lib/values/format'
import { Bar } from './overview/bars'

interface CountCellsProps {
  count: number
  max: number
  color?: string
  barClassName?: string
}

/** A table's two cells for a number of Trials: its bar and its figure. */
export function CountCells({
  count,
  max,
  color = 'var(--color-accent)',
  barClassName,
}: CountCellsProps): ReactNode {
  return (
    <>
      <td className="pr-0! max-sm:hidden">
        <div className={clsx('w-24', barClassName)}>
          <Bar value={count} max={max} color={color} />
        </div>
      </td>
      <td data-label="Trials" className="figure font-medium">
        {formatCount(count)}
      </td>
    </>
  )
}
