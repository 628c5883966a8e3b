import { Scissors, TriangleAlert, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Cause } from '@/lib/results/causes/cause'

export function CauseIcon({ cause: { kind } }: { cause: Pick<Cause, 'kind'> }): ReactNode {
  if (kind === 'verifier') return <X className="size-3.5 shrink-0 text-bad" />
  if (kind === 'cut_short') return <Scissors className="size-3.5 shrink-0 text-muted" />
  return <TriangleAlert className="size-3.5 shrink-0 text-warn" />
}

export function SuspectNote(): ReactNode {
  return <span className="text-xs whitespace-nowrap text-muted">may not be the Agent’s fault</span>
}
