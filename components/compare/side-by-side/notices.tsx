import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { isUnderWay } from '@/lib/domain/trial/status'
import type { AlignedTrial } from '@/lib/page-api/answers'
import type { Position } from './trial-heading'

/** One line each, since they stay on screen. */
export function SideBySideNotices({ left, right }: Record<Position, AlignedTrial>): ReactNode {
  const warnings = [
    left.pin.content_hash !== right.pin.content_hash &&
      left.pin_without_instructions !== right.pin_without_instructions &&
      'The Task or its Verifiers differ, so the two may not have been given the same work.',
    [left, right].some(({ trial, job }) => isUnderWay(trial.status) && !job.interrupted) &&
      'One of them is still under way. Reload to see more of it.',
  ]
  return warnings.filter(Boolean).map((warning, index) => (
    <p key={index} role="note" className="flex gap-1.5 border-t bg-warn-soft px-3 py-1.5 text-xs sm:px-4">
      <TriangleAlert className="mt-px size-3.5 shrink-0 text-warn" /> {warning}
    </p>
  ))
}
