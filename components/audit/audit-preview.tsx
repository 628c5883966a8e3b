import { type ReactNode, useState } from 'react'
import { describeAuditOutcome } from '@/lib/domain/reviews/audit-request'
import type { AuditPreview as Preview } from '@/lib/page-api/answers'
import { countOf } from '@/lib/values/format'
import { CriterionField } from '../review/form/criterion-field'
import { WorkToGrade } from '../review/work-to-grade'
import { Card } from '../ui/card'

/** What would be sent, and the first Trial with a rubric that can be tried. */
export function AuditPreview({ preview: { outcome, first } }: { preview: Preview }): ReactNode {
  const [tried, setTried] = useState<Record<number, string>>({})
  const [headline, ...notes] = describeAuditOutcome(outcome)
  const grades = outcome.trial_ids.length * outcome.reviewers
  return (
    <>
      <p role="status" className="wrap-anywhere text-muted">
        <span className="font-medium text-ink">{headline}</span>{' '}
        {grades > 0 && `That is ${countOf(grades, 'grade')} to give. `}
        {notes.join(' ')}
      </p>
      {first && (
        <>
          <WorkToGrade
            title="The first Trial, which reviewers see with its timeline"
            task={first.task}
            work={first.works[0]}
          />
          <Card
            title={`Rubric: ${first.verifier.name}`}
            note="Nothing that you choose here is saved."
            className="wrap-anywhere"
          >
            <div className="divide-y">
              {first.verifier.instructions && (
                <p className="px-4 py-3 whitespace-pre-wrap">{first.verifier.instructions}</p>
              )}
              {first.verifier.criteria.map((criterion, index) => (
                <CriterionField
                  key={criterion.name}
                  criterion={criterion}
                  value={tried[index] ?? ''}
                  error={undefined}
                  isCurrent={false}
                  onFocus={() => {}}
                  onChange={(text) => setTried({ ...tried, [index]: text })}
                />
              ))}
            </div>
          </Card>
        </>
      )}
    </>
  )
}
