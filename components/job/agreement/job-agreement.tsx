import { Scale } from 'lucide-react'
import type { ReactNode } from 'react'
import { ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Link } from '@/components/ui/link'
import type { Agreement } from '@/lib/results/schemas/reviews'
import { describeBar, describeGraded } from '@/lib/results/agreement/wording'
import { trialsHref } from '../links'
import { JudgeRow } from './judge-row'
import { ReviewersRow } from './reviewers-row'

function AgainstPeople({
  agreement,
  starts,
}: {
  agreement: Agreement
  starts: Map<string, string>
}): ReactNode {
  const { name, is_audit, bar, graded, awaiting, verifiers, reviewers } = agreement
  return (
    <section aria-label={`Agreement with ${name}`} className="border-b">
      <header className="bg-sunken/60 px-4 py-2.5">
        <h2 className="font-semibold wrap-anywhere">
          Agreement with the {is_audit ? 'audit' : 'human Verifier'} “{name}”
        </h2>
        <p className="text-xs text-muted">
          {describeGraded(agreement)} {verifiers.length > 0 && describeBar(bar, 'rubric')}{' '}
          {awaiting > 0 && (
            <Link href="/reviews" className="link">
              Open the queue
            </Link>
          )}
        </p>
      </header>
      {verifiers.map((judge) => (
        <JudgeRow key={judge.verifier.name} judge={judge} starts={starts} />
      ))}
      {reviewers && <ReviewersRow reviewers={reviewers} starts={starts} />}
      {graded > 0 && verifiers.length === 0 && (
        <p className="border-t px-4 py-3 text-muted">No automatic Verifier checked these Trials.</p>
      )}
    </section>
  )
}

export function JobAgreement({
  jobId,
  agreement,
  starts,
}: {
  jobId: string
  agreement: Agreement[]
  starts: Map<string, string>
}): ReactNode {
  if (agreement.length === 0) {
    return (
      <EmptyState icon={Scale} title="Nobody has graded this Job">
        <p>
          To learn whether its Verifiers can be trusted, choose “Send to review” on the Trials tab and grade a
          sample. People&apos;s grades are then compared with each Verifier here. They do not change the
          score.
        </p>
        <ButtonLink href={trialsHref(jobId, {})}>Go to the Trials</ButtonLink>
      </EmptyState>
    )
  }
  return (
    <>
      {agreement.map((each) => (
        <AgainstPeople key={each.name} agreement={each} starts={starts} />
      ))}
      <p className="px-4 py-2 text-xs text-muted">
        Cohen&apos;s kappa compares passes and fails, and Krippendorff&apos;s alpha compares scores. For both,
        1 is full agreement and 0 is what chance gives. People&apos;s score is the mean of a Trial&apos;s
        reviews. A Verifier that checks something other than the rubric has no reason to agree with it.
      </p>
    </>
  )
}
