import clsx from 'clsx'
import {
  Check,
  CircleDashed,
  Info,
  LoaderCircle,
  type LucideIcon,
  Minus,
  TriangleAlert,
  X,
} from 'lucide-react'
import type { ReactNode } from 'react'
import type { EvidenceLink, Finding, FindingState } from '@/lib/diagnostics/finding'

const LOOKS: Record<FindingState, { icon: LucideIcon; label: string; color: string }> = {
  ok: { icon: Check, label: 'Fine', color: 'text-good' },
  problem: { icon: TriangleAlert, label: 'Problem', color: 'text-warn' },
  failed: { icon: X, label: 'Failed', color: 'text-bad' },
  note: { icon: Info, label: 'Note', color: 'text-muted' },
  unrecorded: { icon: Minus, label: 'Not recorded', color: 'text-muted' },
  unchecked: { icon: CircleDashed, label: 'Not checked', color: 'text-muted' },
  checking: { icon: LoaderCircle, label: 'Checking', color: 'text-muted motion-safe:animate-spin' },
}

export function StateIcon({ state }: { state: FindingState }): ReactNode {
  const { icon: Icon, label, color } = LOOKS[state]
  return (
    <span className="flex h-lh shrink-0 items-center">
      <Icon role="img" aria-label={label} strokeWidth={2.5} className={clsx('size-3.5', color)} />
    </span>
  )
}

export type DrawLink = (link: EvidenceLink) => ReactNode

export function Findings({ findings, drawLink }: { findings: Finding[]; drawLink: DrawLink }): ReactNode {
  return (
    <ul className="space-y-1">
      {findings.map(({ state, text, links }, index) => (
        <li key={index} className="flex gap-2">
          <StateIcon state={state} />
          <p className={clsx('min-w-0 wrap-anywhere', LOOKS[state].color.includes('muted') && 'text-muted')}>
            <span className="mr-1.5">{text}</span>
            {links.map((link, position) => (
              <span key={position}>
                {' '}
                <span className="mr-1.5 inline-block">{drawLink(link)}</span>
              </span>
            ))}
          </p>
        </li>
      ))}
    </ul>
  )
}
