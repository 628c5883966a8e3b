import type { ReactNode } from 'react'

/** A row of labelled figures at the top of a page. */
export function Facts({ children }: { children: ReactNode }): ReactNode {
  return <dl className="flex flex-wrap gap-x-6 gap-y-3">{children}</dl>
}

export function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="max-w-full min-w-0">
      <dt className="text-xs text-muted">{label}</dt>
      <dd className="flex min-h-6 flex-wrap items-center gap-x-1.5 font-medium">{children}</dd>
    </div>
  )
}
