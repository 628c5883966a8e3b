import type { ReactNode } from 'react'
import { Notice } from '@/components/ui/notice'
import type { Caveat } from '@/lib/results/compare/caveats'

/** Each warning stands alone, and the lesser notes share a box. */
export function Caveats({ caveats }: { caveats: readonly Caveat[] }): ReactNode {
  const notes = caveats.filter(({ tone }) => tone === 'info').map(({ text }) => text)
  if (caveats.length === 0) return null
  return (
    <div className="grid grid-cols-1 gap-2">
      {caveats
        .filter(({ tone }) => tone === 'warning')
        .map(({ text }) => (
          <Notice key={text} tone="warning">
            {text}
          </Notice>
        ))}
      {notes.length > 0 && <Notice tone="info">{notes.join(' ')}</Notice>}
    </div>
  )
}
