import clsx from 'clsx'
import type { ReactNode } from 'react'

interface MenuProps {
  /** The `popoverTarget` of the button that opens it. */
  id: string
  label: string
  className: string
  children: ReactNode
}

/** A popover, so the browser closes it on Escape or a click outside, and returns the focus. */
export function Menu({ id, label, className, children }: MenuProps): ReactNode {
  return (
    <div
      id={id}
      popover="auto"
      role="group"
      aria-label={label}
      className={clsx(
        'm-auto rounded-lg border bg-surface p-1 text-ink shadow-lg [position-area:bottom_span-left] [position-try-fallbacks:flip-inline,flip-block] supports-[position-area:bottom]:mx-0 supports-[position-area:bottom]:my-1',
        className,
      )}
    >
      {children}
    </div>
  )
}
