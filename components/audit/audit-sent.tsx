import type { ReactNode } from 'react'
import { type AuditOutcome, describeAuditOutcome } from '@/lib/domain/reviews/audit-request'
import { auditGradingHref } from '../job/links'
import { Button, ButtonLink } from '../ui/button'

export function AuditSent({ outcome, onClose }: { outcome: AuditOutcome; onClose: () => void }): ReactNode {
  const [headline, ...notes] = describeAuditOutcome(outcome)
  return (
    <div className="space-y-4 px-5 pt-2 pb-5">
      <div role="status" className="space-y-1 wrap-anywhere">
        <p className="font-medium">{headline}</p>
        <p className="text-muted">
          {[...notes, "The grades will show under this Job's Reviews tab."].join(' ')}
        </p>
      </div>
      <div className="flex justify-end gap-2">
        <Button autoFocus onClick={onClose}>
          Close
        </Button>
        <ButtonLink variant="primary" href={auditGradingHref(outcome.job_id, outcome.name)}>
          Start grading
        </ButtonLink>
      </div>
    </div>
  )
}
