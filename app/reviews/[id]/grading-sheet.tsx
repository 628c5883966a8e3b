import clsx from 'clsx'
import { type ReactNode, useState } from 'react'
import { type Draft, scoresOf, startDraft, toggleCitation } from '@/components/review/form/draft'
import { type GradeKind, RubricForm } from '@/components/review/form/rubric-form'
import { GivenGrades } from '@/components/review/given-grades'
import { KeyHint } from '@/components/review/key-hint'
import { usePageKeys } from '@/components/review/use-page-keys'
import { Citing } from '@/components/timeline/cite-button'
import { Button, buttonClass } from '@/components/ui/button'
import { Card } from '@/components/ui/card'
import { Notice } from '@/components/ui/notice'
import { finalReview, type Review } from '@/lib/domain/reviews/review'
import { isSameSlot } from '@/lib/domain/reviews/slot'
import { findSubmissionProblems } from '@/lib/domain/reviews/submission'
import { describePassMark } from '@/lib/domain/scoring/rubric-words'
import { type Grade, listUnsaved } from '../_unsaved/grades'
import { draftKey, readDraft, writeDraft } from './_session/drafts'
import { isOwn } from './_session/own-unsaved'
import { type Sheet, sheetKey, slotOf } from './_session/session'
import { ShownWork } from './shown-work'
import { useReading } from './use-reading'

const TITLES: Record<GradeKind, string> = {
  review: 'Rubric',
  correction: 'Correct your grade',
  final: 'Final grade',
}

function gradeOf({ grading, corrected, disputed }: Sheet, draft: Draft, reviewer: string): Grade {
  const { feedback, citations, reason } = draft
  return {
    reviewer,
    ...slotOf(grading),
    scores: scoresOf(grading.verifier.criteria, draft),
    feedback,
    citations,
    ...(corrected && { corrects: { review_id: corrected.id, reason } }),
    ...(disputed && { settles: { reason } }),
  }
}

/** A lead need only fill in the criteria on which the reviewers differ. */
function agreedIn([first, ...others]: readonly Review[]): Pick<Review, 'scores' | 'feedback'> {
  const agreed = Object.entries(first?.scores ?? {}).filter(([name, rating]) =>
    others.every(({ scores }) => scores[name] === rating),
  )
  return { scores: Object.fromEntries(agreed), feedback: '' }
}

/** A grade of theirs that was not saved is what they meant to say last. */
function firstDraft({ grading, corrected, disputed }: Sheet, reviewer: string): Draft {
  const { grade } =
    listUnsaved().find((unsaved) => isOwn(reviewer, unsaved) && isSameSlot(unsaved.grade, slotOf(grading))) ??
    {}
  return {
    ...startDraft(grading.verifier.criteria, grade ?? corrected ?? (disputed ? agreedIn(disputed) : null)),
    reason: (grade?.corrects ?? grade?.settles)?.reason ?? '',
  }
}

function noteOn({ grading: { works, verifier }, corrected, disputed, isSettled }: Sheet): string {
  if (isSettled) return 'This Trial has a final grade, which still counts. Your new grade is kept beside it.'
  if (corrected) return 'Your new grade counts instead of the old one. Both are kept.'
  if (disputed && finalReview(disputed)) return 'It counts instead of the earlier final grade. Both are kept.'
  if (disputed) return "It counts instead of the reviewers' mean. Their grades are kept."
  if (works.length > 1)
    return 'The sides are drawn at random, and the Agents are hidden. A key picks and submits.'
  const { criteria, minimum } = verifier
  const direction = criteria.some(({ options }) => !options) && 'Higher is better.'
  const mark = minimum !== null && `The pass mark is ${describePassMark(criteria, minimum)}.`
  return [direction, mark, 'The Agent and its other scores are hidden.'].filter(Boolean).join(' ')
}

interface GradingSheetProps {
  sheet: Sheet
  reviewer: string
  /** Why the Trial is no longer theirs to grade. */
  refusal: string | null
  onSubmit: (grade: Grade) => void
  onPass: () => void
}

/** The work beside its rubric. Give each sheet its own `key`. */
export function GradingSheet({ sheet, reviewer, refusal, ...on }: GradingSheetProps): ReactNode {
  const { grading, corrected, disputed } = sheet
  const { verifier, works } = grading
  const kind = corrected ? 'correction' : disputed ? 'final' : 'review'
  const isPair = works.length > 1
  const key = draftKey(reviewer, sheetKey(sheet))
  const [draft, setDraft] = useState(() => readDraft(key) ?? firstDraft(sheet, reviewer))
  const grade = gradeOf(sheet, draft, reviewer)
  const problems = findSubmissionProblems(verifier.criteria, grade)

  function change(changed: Draft): void {
    setDraft(changed)
    writeDraft(key, changed)
  }

  const toggle = (sequence: number): void => change(toggleCitation(draft, sequence))
  // A record's number would not say which side it is of, so a pair has no citations.
  const reading = useReading(isPair ? 0 : works[0].record_count, toggle)
  usePageKeys(({ key }) => (key === 's' || (key === 'Escape' && kind !== 'review') ? on.onPass : undefined))

  const submitsAtPick = isPair && kind === 'review' && !refusal && !problems.feedback
  const passLabel = refusal ? 'Move on' : kind === 'review' ? 'Skip' : 'Cancel'
  return (
    <div
      className={clsx(
        'grid grid-cols-1 items-start gap-4',
        isPair ? 'lg:grid-cols-[minmax(0,1fr)_18rem]' : 'lg:grid-cols-[minmax(0,1fr)_24rem]',
      )}
    >
      <div className="grid grid-cols-1 gap-4">
        <a href="#rubric" className={buttonClass({ className: 'lg:hidden' })}>
          Go to the rubric
        </a>
        {disputed && <GivenGrades reviews={disputed} />}
        <Citing value={isPair ? null : { cited: draft.citations, toggle }}>
          <ShownWork grading={grading} {...reading} />
        </Citing>
      </div>
      <div id="rubric" className="scroll-mt-48 lg:sticky lg:top-26">
        <Card
          title={isPair && kind === 'review' ? verifier.name : `${TITLES[kind]}: ${verifier.name}`}
          note={noteOn(sheet)}
          className="flex flex-col wrap-anywhere lg:max-h-[calc(100dvh-8rem)]"
        >
          {refusal && (
            <div role="alert" className="px-4 pt-3">
              <Notice tone="warning">{refusal} What you typed is still here.</Notice>
            </div>
          )}
          <RubricForm
            criteria={verifier.criteria}
            kind={kind}
            instructions={verifier.instructions}
            draft={draft}
            onChange={change}
            onPickByKey={
              submitsAtPick ? (picked) => on.onSubmit(gradeOf(sheet, picked, reviewer)) : undefined
            }
            problems={problems}
            onSubmit={refusal ? null : () => on.onSubmit(grade)}
            onShowRecord={isPair ? null : reading.goTo}
          >
            <Button aria-keyshortcuts="s" onClick={({ detail }) => detail > 1 || on.onPass()}>
              {passLabel} <KeyHint>s</KeyHint>
            </Button>
          </RubricForm>
        </Card>
      </div>
    </div>
  )
}
