import type { ReactNode } from 'react'

export function Tag({ title, children }: { title?: string; children: ReactNode }): ReactNode {
  return (
    <span
      title={title}
      className="inline-block shrink-0 rounded border px-1.5 align-middle text-[11px]/4 font-normal whitespace-nowrap text-muted normal-nums"
    >
      {children}
    </span>
  )
}

export function SimulatedTag(): ReactNode {
  return <Tag title="A simulated model with made-up prices">simulated</Tag>
}

/** Beside a figure of a Job that did not play every planned Trial. */
export function PartialTag({ title = 'Not every planned Trial was played' }: { title?: string }): ReactNode {
  return (
    <span
      title={title}
      className="inline-block shrink-0 rounded border border-warn/30 bg-warn-soft px-1.5 align-middle text-[11px]/4 font-medium whitespace-nowrap text-warn"
    >
      partial
    </span>
  )
}
