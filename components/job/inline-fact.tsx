import type { ReactNode } from 'react'

/** A label and its figure side by side, within a `dl`. */
export function InlineFact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex max-w-full min-w-0 items-baseline gap-1.5">
      <dt className="shrink-0 text-muted">{label}</dt>
      <dd className="flex min-w-0 flex-wrap items-center gap-x-1.5 font-medium">{children}</dd>
    </div>
  )
}
