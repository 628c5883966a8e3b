import clsx from 'clsx'
import type { ReactNode } from 'react'

/** The key that does what a control does. The control names it in `aria-keyshortcuts`. */
export function KeyHint({ children, className }: { children: string; className?: string }): ReactNode {
  return (
    <kbd
      aria-hidden
      className={clsx(
        'min-w-4.5 rounded border border-current/30 px-1 text-center font-sans text-[11px]/4 font-normal max-sm:hidden',
        className,
      )}
    >
      {children}
    </kbd>
  )
}
