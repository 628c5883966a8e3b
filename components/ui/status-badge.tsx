import clsx from 'clsx'
import {
  Ban,
  Check,
  CircleDashed,
  CircleHelp,
  CircleDot,
  LoaderCircle,
  type LucideIcon,
  TriangleAlert,
  Unplug,
  UserRound,
  X,
} from 'lucide-react'
import type { ReactNode } from 'react'
import type { Badge, BadgeKind } from '@/lib/viewing/labels'

const NEUTRAL = 'bg-sunken text-muted'
const ACCENT = 'bg-accent-soft text-accent'
const WARNING = 'bg-warn-soft text-warn'

/** Each kind has its own icon, so that colour never carries the meaning alone. */
export const BADGE_LOOKS: Record<BadgeKind, { icon: LucideIcon; colors: string }> = {
  passed: { icon: Check, colors: 'bg-good-soft text-good' },
  failed: { icon: X, colors: 'bg-bad-soft text-bad' },
  error: { icon: TriangleAlert, colors: WARNING },
  interrupted: { icon: Unplug, colors: WARNING },
  measured: { icon: CircleDot, colors: NEUTRAL },
  unassessed: { icon: CircleHelp, colors: NEUTRAL },
  waiting: { icon: CircleDashed, colors: NEUTRAL },
  cancelled: { icon: Ban, colors: NEUTRAL },
  active: { icon: LoaderCircle, colors: ACCENT },
  awaiting_review: { icon: UserRound, colors: ACCENT },
}

export function BadgeIcon({ kind }: { kind: BadgeKind }): ReactNode {
  const Icon = BADGE_LOOKS[kind].icon
  return (
    <Icon
      strokeWidth={2.5}
      className={clsx('size-3 shrink-0', kind === 'active' && 'motion-safe:animate-spin')}
    />
  )
}

export function Pill({ colors, children }: { colors: string; children: ReactNode }): ReactNode {
  return (
    <span
      className={clsx(
        'inline-flex h-5 items-center gap-1 rounded-full px-2 align-middle text-xs font-medium whitespace-nowrap',
        colors,
      )}
    >
      {children}
    </span>
  )
}

export function StatusBadge({ badge: { kind, label } }: { badge: Badge }): ReactNode {
  return (
    <Pill colors={BADGE_LOOKS[kind].colors}>
      <BadgeIcon kind={kind} />
      {label}
    </Pill>
  )
}
