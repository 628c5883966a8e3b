import clsx from 'clsx'
import type { ReactNode } from 'react'

/** Scrolls sideways on a narrow screen, by keyboard too. Cells that hold numbers take the class `figure`. */
export function Table({
  label,
  className,
  children,
}: {
  label: string
  className?: string
  children: ReactNode
}): ReactNode {
  return (
    <div role="group" aria-label={label} tabIndex={0} className="relative overflow-x-auto">
      <table aria-label={label} className={clsx('data-table', className)}>
        {children}
      </table>
    </div>
  )
}
