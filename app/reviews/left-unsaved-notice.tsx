import type { ReactNode } from 'react'
import { rememberedReviewer } from '@/components/review/reviewer-cookie'
import { UnsavedNotice, WrittenGrade } from '@/components/review/unsaved-notice'
import { useViewer } from '@/components/shell/viewer'
import { Button, buttonClass } from '@/components/ui/button'
import { isSamePerson } from '@/lib/domain/reviews/reviewer'
import { countOf } from '@/lib/values/format'
import { inProject } from '@/lib/viewing/project-address'
import { isWaiting, removeUnsaved, type UnsavedGrade, useUnsaved } from './_unsaved/grades'
import { maySend, useSendingUnsaved } from './_unsaved/use-sending'

function Refused({ unsaved }: { unsaved: UnsavedGrade }): ReactNode {
  const { grade, failure, projectId } = unsaved
  const correct = failure?.reopens?.review_id
  const query = new URLSearchParams({ verifier: grade.verifier_name, ...(correct && { correct }) })
  return (
    <>
      <WrittenGrade {...grade} />
      <div className="mt-2 flex gap-2">
        {failure?.reopens && (
          // A whole new page, since an open grading page reads its address only once.
          <a href={inProject(`/reviews/${grade.trial_id}?${query}`, projectId)} className={buttonClass({})}>
            {correct ? 'Make it a correction' : 'Return to it'}
          </a>
        )}
        {/* The second click of a double click would dismiss the next one. */}
        <Button onClick={({ detail }) => detail > 1 || removeUnsaved(unsaved)}>Dismiss</Button>
      </div>
    </>
  )
}

/** On every page: sends the grades that wait, and shows their author those that are not saved. */
export function LeftUnsavedNotice(): ReactNode {
  const viewer = useViewer()
  useSendingUnsaved()
  const failed = useUnsaved().filter(
    (unsaved) =>
      unsaved.failure &&
      maySend(viewer, unsaved) &&
      isSamePerson(unsaved.grade.reviewer, viewer.person?.name ?? rememberedReviewer()),
  )
  const shown = failed.find((unsaved) => !isWaiting(unsaved)) ?? failed[0]
  if (!shown) return null
  const subject = `Your ${shown.grade.corrects ? 'correction' : 'grade'} of ${shown.task}`
  const others = failed.length > 1 ? `, nor ${countOf(failed.length - 1, 'other')}` : ''
  return (
    <UnsavedNotice title={`${subject} ${isWaiting(shown) ? 'is not saved yet' : 'was not saved'}${others}.`}>
      <p>{shown.failure?.message}</p>
      {isWaiting(shown) ? <p>It is kept here, and will be sent by itself.</p> : <Refused unsaved={shown} />}
    </UnsavedNotice>
  )
}
