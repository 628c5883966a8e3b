import clsx from 'clsx'
import { Info, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'

const TONES = {
  info: { icon: Info, box: 'bg-surface', mark: 'text-muted' },
  warning: { icon: TriangleAlert, box: 'border-warn/30 bg-warn-soft', mark: 'text-warn' },
}

export function Notice({ tone, children }: { tone: keyof typeof TONES; children: ReactNode }): ReactNode {
  const { icon: Icon, box, mark } = TONES[tone]
  return (
    <div role="note" className={clsx('flex gap-2.5 rounded-lg border px-4 py-2.5', box)}>
      <Icon className={clsx('mt-0.5 size-4 shrink-0', mark)} />
      <div className="min-w-0 wrap-break-word">{children}</div>
    </div>
  )
}
