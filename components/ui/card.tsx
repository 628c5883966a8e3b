import clsx from 'clsx'
import type { ReactNode } from 'react'

interface CardProps {
  title?: string
  /** A line under the title, such as what a figure covers. */
  note?: ReactNode
  actions?: ReactNode
  className?: string
  children: ReactNode
}

/** Its body has no padding, so that a table can reach its edges. */
export function Card({ title, note, actions, className, children }: CardProps): ReactNode {
  return (
    <section aria-label={title} className={clsx('min-w-0 rounded-lg border bg-surface', className)}>
      {title && (
        <header className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 border-b px-4 py-2.5">
          <div className="min-w-0">
            <h2 className="font-semibold">{title}</h2>
            {note && <p className="text-xs text-muted">{note}</p>}
          </div>
          {actions}
        </header>
      )}
      {children}
    </section>
  )
}
