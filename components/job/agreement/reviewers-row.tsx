import type { ReactNode } from 'react'
import { describeReviewers, readAlpha } from '@/lib/results/agreement/wording'
import type { ReviewerAgreement } from '@/lib/results/schemas/reviews'
import { formatCount, formatScore } from '@/lib/values/format'
import { AgreementRow, Coefficient, Disagreements } from './agreement-row'

export function ReviewersRow({
  reviewers,
  starts,
}: {
  reviewers: ReviewerAgreement
  starts: Map<string, string>
}): ReactNode {
  const { trials, split, disagreements } = reviewers
  return (
    <AgreementRow label="Reviewers against each other">
      <div className="space-y-0.5">
        <h3 className="font-medium">Reviewers against each other</h3>
        <Coefficient name="Alpha" reading={readAlpha(reviewers)} />
        <p>
          {describeReviewers(reviewers)}, with equal grades on {formatCount(trials - split)}.
        </p>
      </div>
      <div className="lg:col-span-2">
        <Disagreements trials={disagreements} starts={starts} total={split}>
          {({ grades }) =>
            grades.map(({ reviewer, score }) => `${reviewer} (${formatScore(score)})`).join(', ')
          }
        </Disagreements>
      </div>
    </AgreementRow>
  )
}
