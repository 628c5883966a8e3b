import type { ReactNode } from 'react'

export function AuditMark(): ReactNode {
  return (
    <span
      title="A spot check: its grades are kept beside the score and never change it"
      className="rounded border px-1.5 py-px text-xs whitespace-nowrap text-muted"
    >
      Audit
    </span>
  )
}
