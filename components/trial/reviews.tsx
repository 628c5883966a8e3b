import clsx from 'clsx'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { countOf } from '@/lib/domain/format'
import type { VerifierDefinition } from '@/lib/domain/plan'
import { describeScores, type Review, reviewsRequired, standingReviews } from '@/lib/domain/reviews/review'
import type { VerifierResult } from '@/lib/domain/verifier-result'
import { PlainText } from '@/components/content/blocks'
import { Time } from '@/components/ui/time'
import { Citations } from './citations'
import { VerifierFindings } from './verifier-result'

type OnCite = (sequence: number) => void

function ReviewEntry({
  review,
  stands,
  onCite,
}: {
  review: Review
  stands: boolean
  onCite: OnCite
}): ReactNode {
  const { reviewer, created_at, feedback, citations = [], corrects } = review
  return (
    <li className={clsx('rounded-md px-3 py-2', stands ? 'bg-sunken' : 'border border-dashed text-muted')}>
      <p className="flex gap-2 text-xs text-muted">
        <span className="font-medium wrap-anywhere text-ink">{reviewer}</span>
        <span className="mr-auto">{stands ? corrects && 'Correction' : 'Superseded'}</span>
        <Time at={created_at} />
      </p>
      <p className={clsx('text-xs wrap-anywhere text-muted', !stands && 'line-through')}>
        {describeScores(review)}
      </p>
      {corrects && <p className="text-xs wrap-anywhere text-muted">Reason: {corrects.reason}</p>}
      {feedback && <PlainText text={feedback} lines={5} />}
      <Citations citations={citations} onCite={onCite} />
    </li>
  )
}

interface HumanFindingsProps {
  verifier: VerifierDefinition
  result: VerifierResult
  /** All of the Trial's, under any Verifier. */
  reviews: Review[]
  /** The Trial, where it can still be graded. */
  gradableTrialId: string | null
  onCite: OnCite
}

/** What people made of a Trial under one human Verifier or audit, with the history of their reviews. */
export function HumanFindings({
  verifier,
  result,
  reviews,
  gradableTrialId,
  onCite,
}: HumanFindingsProps): ReactNode {
  const history = reviews.filter((review) => review.verifier_name === verifier.name)
  const standing = standingReviews(history)
  const missing = reviewsRequired(verifier) - standing.length
  const more = standing.length > 0 ? 'more ' : ''
  return (
    <>
      {/* The result's feedback and citations are its reviews' joined, which are shown with their authors. */}
      <VerifierFindings
        result={history.length > 0 ? { ...result, feedback: '', citations: [] } : result}
        criteria={verifier.criteria}
        onCite={onCite}
      />
      {history.length > 0 && (
        <ul aria-label="Reviews" className="space-y-2">
          {history.map((review) => (
            <ReviewEntry key={review.id} review={review} stands={standing.includes(review)} onCite={onCite} />
          ))}
        </ul>
      )}
      {result.status === 'awaiting_review' && gradableTrialId && (
        <p>
          It waits for{' '}
          {missing === 1 && !more ? 'a person' : countOf(missing, `${more}person`, `${more}people`)}.{' '}
          <Link
            href={`/reviews/${gradableTrialId}?${new URLSearchParams({ verifier: verifier.name })}`}
            prefetch={false}
            className="link"
          >
            Grade it
          </Link>
        </p>
      )}
    </>
  )
}
