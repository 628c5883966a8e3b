import type { ReactNode } from 'react'

/** Labelled values, one under another. */
export function Details({ children }: { children: ReactNode }): ReactNode {
  return (
    <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] items-baseline gap-x-6 gap-y-1.5">
      {children}
    </dl>
  )
}

/** Draws nothing for a value that the source lacks. */
export function Detail({ label, children }: { label: string; children: ReactNode }): ReactNode {
  if (children === null || children === undefined || children === false || children === '') return null
  return (
    <>
      <dt className="wrap-anywhere text-muted">{label}</dt>
      <dd className="wrap-anywhere">{children}</dd>
    </>
  )
}

export function Section({
  title,
  note,
  children,
}: {
  title: string
  note?: string
  children: ReactNode
}): ReactNode {
  return (
    <div>
      <p className="mb-1 text-xs text-muted">
        <span className="font-medium">{title}</span>
        {note && ` · ${note}`}
      </p>
      {children}
    </div>
  )
}
