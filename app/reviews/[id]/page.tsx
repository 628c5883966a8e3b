import { CheckCheck } from 'lucide-react'
import type { Metadata } from 'next'
import type { SearchParams } from 'nuqs/server'
import type { ReactNode } from 'react'
import { load } from '@/app/_lib/load'
import { ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { claimReviews } from '@/lib/store/reviews/claim-reviews'
import { currentReviewer } from '../current-reviewer'
import { gradingHref, loadReviewParams } from '../search-params'
import { GradingClient } from './client'

export const metadata: Metadata = { title: 'Grading' }

interface GradingPageProps {
  params: Promise<{ id: string }>
  searchParams: Promise<SearchParams>
}

export default async function GradingPage({ params, searchParams }: GradingPageProps): Promise<ReactNode> {
  const { id: trialId } = await params
  const { verifier: verifierName, saved } = await loadReviewParams(searchParams)
  const reviewer = await currentReviewer()
  const wanted = { trial_id: trialId, verifier_name: verifierName }
  const { current: grading, refusal } = await load((store) =>
    claimReviews(store, { reviewer: reviewer ?? 'Someone', wanted, skipped: [] }),
  )
  if (grading && !refusal) {
    const key = `${grading.trial_id}/${grading.verifier.name}`
    return <GradingClient key={key} grading={grading} reviewer={reviewer} saved={saved} />
  }

  const next = grading && { trial_id: grading.trial_id, verifier_name: grading.verifier.name }
  return (
    <EmptyState icon={CheckCheck} title="Nothing here for you to grade" level={1}>
      <p>This Trial has been graded already, or it awaits no such review.</p>
      <div className="flex gap-2">
        <ButtonLink href={`/trials/${trialId}`}>See the Trial</ButtonLink>
        <ButtonLink variant="primary" href={gradingHref(next)}>
          {next ? 'Grade the next' : 'Back to the queue'}
        </ButtonLink>
      </div>
    </EmptyState>
  )
}
