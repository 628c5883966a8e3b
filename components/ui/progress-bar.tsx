import type { ReactNode } from 'react'

export function ProgressBar({
  label,
  done,
  total,
}: {
  label: string
  done: number
  total: number
}): ReactNode {
  return (
    <span
      role="progressbar"
      aria-label={label}
      aria-valuenow={done}
      aria-valuemax={total}
      className="block h-1.5 w-14 shrink-0 overflow-hidden rounded-full bg-line"
    >
      <span
        className="block h-full bg-accent transition-[width] duration-700"
        style={{ width: `${(done / total) * 100}%` }}
      />
    </span>
  )
}
