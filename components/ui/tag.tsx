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
