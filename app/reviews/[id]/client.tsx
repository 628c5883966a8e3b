'use client'

import { useQueryClient } from '@tanstack/react-query'
import { useRouter } from 'next/navigation'
import { type ReactNode, startTransition } from 'react'
import { EpisodeTimeline } from '@/app/trials/episode-timeline'
import { TimelineProvider } from '@/app/trials/timeline-provider'
import { blindUrls } from '@/app/trials/urls'
import { rememberReviewer } from '@/components/review/reviewer-cookie'
import { type Grade, RubricForm } from '@/components/review/rubric-form'
import { SavedNote } from '@/components/review/saved-note'
import { WorkToGrade } from '@/components/review/work-to-grade'
import { buttonClass } from '@/components/ui/button'
import { Card } from '@/components/ui/card'
import { PageHeader } from '@/components/ui/page-header'
import type { ReviewRefusal } from '@/lib/domain/reviews/submission'
import type { Grading } from '@/lib/store/reviews/get-grading'
import { submitReviewAction } from '../actions'
import { AWAITING_COUNT_URL } from '../awaiting-count'
import { gradingHref } from '../search-params'

const NO_ANSWER: ReviewRefusal = {
  message:
    'The server did not confirm the review. Check that it is running and submit again: it counts once.',
  fields: {},
  final: false,
}

interface GradingClientProps {
  grading: Grading
  reviewer: string | null
  saved: string | null
}

export function GradingClient({ grading, reviewer, saved }: GradingClientProps): ReactNode {
  const { trial_id, task, verifier } = grading
  const router = useRouter()
  const queryClient = useQueryClient()

  async function submit(grade: Grade): Promise<ReviewRefusal | null> {
    const result = await submitReviewAction({ ...grade, trial_id, verifier_name: verifier.name }).catch(
      () => ({
        refusal: NO_ANSWER,
      }),
    )
    if ('refusal' in result) return result.refusal
    rememberReviewer(grade.reviewer)
    void queryClient.invalidateQueries({ queryKey: [AWAITING_COUNT_URL] })
    // Replaced, so that Back never leads to a form that is spent.
    startTransition(() => router.replace(gradingHref(result.next, trial_id)))
    return null
  }

  return (
    <>
      <PageHeader
        trail={[{ label: 'Reviews', href: '/reviews' }]}
        title={task.name}
        actions={
          <>
            {saved && <SavedNote trialId={saved} />}
            <a href="#rubric" className={buttonClass({ className: 'lg:hidden' })}>
              Go to the rubric
            </a>
          </>
        }
      />
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_24rem]">
        <div className="grid grid-cols-1 gap-4">
          <WorkToGrade task={task} answer={grading.answer} />
          <Card title="Timeline">
            <TimelineProvider urls={blindUrls(trial_id)}>
              <EpisodeTimeline urls={blindUrls(trial_id)} recordCount={grading.record_count} />
            </TimelineProvider>
          </Card>
        </div>
        <Card
          title={`Rubric: ${verifier.name}`}
          note="The Agent's name and automatic scores are not shown."
          className="lg:sticky lg:top-26 lg:max-h-[calc(100dvh-7.5rem)] lg:overflow-y-auto"
        >
          <RubricForm verifier={verifier} reviewer={reviewer} onSubmit={submit} />
        </Card>
      </div>
    </>
  )
}
