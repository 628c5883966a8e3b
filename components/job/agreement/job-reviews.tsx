import { Scale } from 'lucide-react'
import type { ReactNode } from 'react'
import { ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Link } from '@/components/ui/link'
import { ProgressBar } from '@/components/ui/progress-bar'
import { Time } from '@/components/ui/time'
import { describeGraded, describePeoplesBar, warnOfSelection } from '@/lib/results/agreement/wording'
import type { ReviewResults } from '@/lib/results/schemas/reviews'
import { countOf, formatCount } from '@/lib/values/format'
import { auditGradingHref, preferenceHref, trialsHref } from '../links'
import { GradesTable } from './grades-table'
import { JudgeRow } from './judge-row'
import { JudgeVersions } from './judge-versions'
import { ReviewersRow } from './reviewers-row'

interface JobReviewsProps {
  jobId: string
  /** Of each Task's input, by its name. */
  starts: Map<string, string>
  withdrawalOf: (results: ReviewResults) => ReactNode
}

function Progress({ progress, graded, awaiting }: ReviewResults): ReactNode {
  if (progress.length === 0) return null
  return (
    <ul aria-label="Reviewers" className="flex flex-wrap gap-x-8 gap-y-1 border-t px-4 py-2.5">
      {progress.map(({ reviewer, graded: own, last_at }) => (
        <li key={reviewer} className="flex flex-wrap items-center gap-x-2">
          <span className="font-medium wrap-anywhere">{reviewer}</span>
          <ProgressBar label={`Graded by ${reviewer}`} done={own} total={graded + awaiting} />
          <span className="text-xs text-muted tabular-nums">
            {formatCount(own)} of {formatCount(graded + awaiting)}, the latest <Time at={last_at} />
          </span>
        </li>
      ))}
    </ul>
  )
}

function UnderRubric({
  results,
  jobId,
  starts,
  withdrawalOf,
}: JobReviewsProps & { results: ReviewResults }): ReactNode {
  const { name, is_audit, rubric, compares, graded, awaiting, verifiers, reviewers, tuned } = results
  const kind = is_audit ? 'Audit' : 'Human Verifier'
  const showsBar = verifiers.length > 0 || rubric.minimum !== null
  return (
    <section aria-label={`${kind} ${name}`} className="border-b">
      <header className="flex flex-wrap items-center gap-2 border-b bg-sunken/60 px-4 py-2.5">
        <div className="mr-auto min-w-0 wrap-anywhere">
          <h2 className="font-semibold">
            {kind} “{name}”
          </h2>
          <p className="text-xs text-muted">
            {describeGraded(results)} {countOf(rubric.reviewers, 'reviewer')} per Trial.{' '}
            {showsBar && describePeoplesBar(rubric)}{' '}
            <span className="text-warn">{warnOfSelection(results)}</span>
          </p>
        </div>
        {awaiting > 0 && is_audit && withdrawalOf(results)}
        {awaiting > 0 && <ButtonLink href={auditGradingHref(jobId, name)}>Grade</ButtonLink>}
      </header>
      {compares ? (
        <p className="px-4 py-2.5 wrap-anywhere">
          It asks which is better, {compares.candidate} or {compares.baseline}.{' '}
          <Link href={preferenceHref(jobId, compares)} className="link">
            See which is preferred
          </Link>
        </p>
      ) : (
        <GradesTable results={results} />
      )}
      <Progress {...results} />
      {verifiers.map((judge) => (
        <JudgeRow key={judge.verifier.name} judge={judge} starts={starts} />
      ))}
      {tuned.map((each) => (
        <JudgeVersions key={each.verifier} jobId={jobId} tuned={each} starts={starts} />
      ))}
      {graded > 0 && tuned.length === 0 && verifiers.some(({ verifier }) => verifier.kind === 'agent') && (
        <p className="border-t px-4 py-2 text-xs wrap-anywhere text-muted">
          To try an edited judge on just these Trials: <code>npx trialbook review tune {jobId} FILE</code>
        </p>
      )}
      {reviewers && <ReviewersRow rubricName={name} reviewers={reviewers} starts={starts} />}
    </section>
  )
}

export function JobReviews({ results, ...props }: JobReviewsProps & { results: ReviewResults[] }): ReactNode {
  if (results.length === 0) {
    return (
      <EmptyState icon={Scale} title="Nobody has graded this Job">
        <p>
          To learn whether its Verifiers can be trusted, choose “Send to review” on the Trials tab and grade a
          sample. People&apos;s grades are then compared with each Verifier here. They do not change the
          score.
        </p>
        <ButtonLink href={trialsHref(props.jobId, {})}>Go to the Trials</ButtonLink>
      </EmptyState>
    )
  }
  return (
    <>
      {results.map((each) => (
        <UnderRubric key={each.name} results={each} {...props} />
      ))}
      <p className="px-4 py-2 text-xs text-muted">
        These figures cover only the Trials that are fully graded, and an audit never changes the Job’s score.
        Cohen&apos;s kappa compares passes and fails, and Krippendorff&apos;s alpha compares scores. For both,
        1 is full agreement and 0 is what chance gives. A Verifier that checks something other than the rubric
        has no reason to agree with it.
      </p>
    </>
  )
}
