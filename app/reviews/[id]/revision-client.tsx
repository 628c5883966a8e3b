'use client'

import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { useRead } from '@/app/_lib/use-read'
import { ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { useRouter } from '@/components/ui/link'
import { PageHeader } from '@/components/ui/page-header'
import type { ReviewSlot } from '@/lib/domain/reviews/slot'
import { read } from '@/lib/page-api/read'
import type { Grade } from '../_unsaved/grades'
import { draftKey, writeDraft } from './_session/drafts'
import { sendGrade } from './_session/own-unsaved'
import { correctionSheet, type Sheet, sheetKey } from './_session/session'
import { GradingSheet } from './grading-sheet'

const ONCE = { pollMs: () => false as const, showsRefusal: true }
const SAVE_WAIT_MS = 1_000

interface RevisionProps {
  reviewer: string
  /** The reviewer's own review to correct, or the Trial to settle. */
  subject: { review_id: string } | ReviewSlot
  returnTo: string
}

/** One correction or final grade, apart from the queue. It claims nothing, and ends where the person came from. */
export function RevisionClient({ reviewer, subject, returnTo }: RevisionProps): ReactNode {
  const router = useRouter()
  const correction = useRead('review_id' in subject ? read('correction', subject) : null, ONCE)
  const dispute = useRead('review_id' in subject ? null : read('dispute', subject), ONCE)
  const sheet: Sheet | undefined = correction.data
    ? correctionSheet(correction.data)
    : dispute.data && { grading: dispute.data.grading, corrected: null, disputed: dispute.data.reviews }

  if (!sheet) {
    const problem =
      (correction.failure ?? dispute.failure)?.message ??
      (correction.data === null && 'Only its author can correct a grade.')
    if (!problem)
      return (
        <p aria-busy className="py-14 text-center text-muted">
          Finding the grade…
        </p>
      )
    return (
      <EmptyState icon={TriangleAlert} title="The grade could not be opened" level={1}>
        <p>{problem}</p>
        <ButtonLink href={returnTo}>Go back</ButtonLink>
      </EmptyState>
    )
  }

  const leave = async (grade?: Grade): Promise<void> => {
    // The page that it returns to would otherwise be read before the grade is saved.
    if (grade)
      await Promise.race([
        sendGrade(sheet, grade),
        new Promise((resolve) => setTimeout(resolve, SAVE_WAIT_MS)),
      ])
    else writeDraft(draftKey(reviewer, sheetKey(sheet)), null)
    router.replace(returnTo)
  }
  return (
    <>
      <PageHeader trail={[{ label: 'Reviews', href: '/reviews' }]} title={sheet.grading.task.name} />
      <GradingSheet
        key={sheetKey(sheet)}
        sheet={sheet}
        reviewer={reviewer}
        refusal={null}
        onSubmit={leave}
        onPass={() => leave()}
      />
    </>
  )
}
