import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'

interface EmptyStateProps {
  icon: LucideIcon
  title: string
  /** 1 where it is the whole page. */
  level?: 1 | 2
  /** What to do next. */
  children: ReactNode
}

export function EmptyState({ icon: Icon, title, level = 2, children }: EmptyStateProps): ReactNode {
  const Heading = level === 1 ? 'h1' : 'h2'
  return (
    <div className="mx-auto flex max-w-xl flex-col items-center gap-3 px-4 py-14 text-center text-pretty text-muted">
      <Icon className="size-6" />
      <Heading className="text-base font-semibold text-ink">{title}</Heading>
      {children}
    </div>
  )
}
