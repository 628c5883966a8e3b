import clsx from 'clsx'
import type { ReactNode } from 'react'

export function AgentViewSwitch({
  on,
  onChange,
}: {
  on: boolean
  onChange: (on: boolean) => void
}): ReactNode {
  return (
    <button
      type="button"
      role="switch"
      aria-checked={on}
      title="Hide all that was hidden from the Agent, such as rewards and token counts"
      onClick={() => onChange(!on)}
      className="flex h-7 shrink-0 items-center gap-1.5 text-xs font-medium whitespace-nowrap"
    >
      <span
        className={clsx('flex h-4 w-7 rounded-full p-0.5', on ? 'justify-end bg-accent' : 'bg-line-strong')}
      >
        <span className="size-3 rounded-full bg-surface" />
      </span>
      What the Agent saw
    </button>
  )
}
