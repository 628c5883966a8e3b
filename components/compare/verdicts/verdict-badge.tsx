import {
  ArrowDown,
  ArrowUp,
  CircleHelp,
  Equal,
  EqualApproximately,
  type LucideIcon,
  Unlink,
} from 'lucide-react'
import type { ReactNode } from 'react'
import { BADGE_LOOKS, Pill } from '@/components/ui/status-badge'
import type { ComparisonVerdict } from '@/lib/results/schemas/comparison'
import { VERDICT_LABELS } from '@/lib/results/compare/sentence'

const LOOKS: Record<ComparisonVerdict, { icon: LucideIcon; colors: string }> = {
  better: { icon: ArrowUp, colors: BADGE_LOOKS.passed.colors },
  worse: { icon: ArrowDown, colors: BADGE_LOOKS.failed.colors },
  within_noise: { icon: EqualApproximately, colors: BADGE_LOOKS.measured.colors },
  not_enough_data: { icon: CircleHelp, colors: BADGE_LOOKS.unassessed.colors },
  same_trials: { icon: Equal, colors: BADGE_LOOKS.unassessed.colors },
  not_comparable: { icon: Unlink, colors: BADGE_LOOKS.error.colors },
}

export function VerdictBadge({ verdict }: { verdict: ComparisonVerdict }): ReactNode {
  const { icon: Icon, colors } = LOOKS[verdict]
  return (
    <Pill colors={colors}>
      <Icon strokeWidth={2.5} className="size-3 shrink-0" />
      {VERDICT_LABELS[verdict]}
    </Pill>
  )
}
