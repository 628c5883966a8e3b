import { memo, type ReactNode, useState } from 'react'
import { useAddressOfRead } from '@/app/_lib/use-read'
import { EpisodeTimeline } from '@/app/trials/episode-timeline'
import { TimelineProvider } from '@/app/trials/timeline-provider'
import { blindTimelineReads } from '@/app/trials/timeline-reads'
import { ArtifactUrl } from '@/components/content/media'
import { type Draft, scoresOf, startDraft, toggleCitation } from '@/components/review/form/draft'
import { RubricForm } from '@/components/review/form/rubric-form'
import { KeyHint } from '@/components/review/key-hint'
import { usePageKeys } from '@/components/review/use-page-keys'
import { WorkToGrade } from '@/components/review/work-to-grade'
import { Citing } from '@/components/timeline/cite-button'
import { Button, buttonClass } from '@/components/ui/button'
import { Card } from '@/components/ui/card'
import { Notice } from '@/components/ui/notice'
import { isSameSlot } from '@/lib/domain/reviews/slot'
import { findSubmissionProblems } from '@/lib/domain/reviews/submission'
import type { Grading } from '@/lib/page-api/answers'
import { read } from '@/lib/page-api/read'
import { type Grade, listUnsaved } from '../_unsaved/grades'
import { draftKey, readDraft, writeDraft } from './_session/drafts'
import { isOwn } from './_session/own-unsaved'
import { type Sheet, sheetKey, slotOf } from './_session/session'
import { type Reading, useReading } from './use-reading'

function gradeOf({ grading, corrected }: Sheet, draft: Draft, reviewer: string): Grade {
  return {
    reviewer,
    ...slotOf(grading),
    scores: scoresOf(grading.verifier.criteria, draft),
    feedback: draft.feedback,
    citations: draft.citations,
    ...(corrected && { corrects: { review_id: corrected.id, reason: draft.reason } }),
  }
}

/** A grade of theirs that was not saved is what they meant to say last. */
function firstDraft({ grading, corrected }: Sheet, reviewer: string): Draft {
  const { grade } =
    listUnsaved().find((unsaved) => isOwn(reviewer, unsaved) && isSameSlot(unsaved.grade, slotOf(grading))) ??
    {}
  return {
    ...startDraft(grading.verifier.criteria, grade ?? corrected),
    reason: grade?.corrects?.reason ?? '',
  }
}

/** Not drawn again for each letter of the feedback. */
const Work = memo(function Work({
  grading,
  focused,
  goTo,
  scrollControl,
}: Reading & { grading: Grading }): ReactNode {
  const { trial_id } = grading
  const reads = blindTimelineReads(trial_id)
  const addressOf = useAddressOfRead()
  return (
    <>
      <ArtifactUrl value={(path) => addressOf(reads.image(path))}>
        <WorkToGrade
          grading={grading}
          fieldUrl={(name) => addressOf(read('blindField', { trial_id, name }))}
        />
      </ArtifactUrl>
      <Card title="Timeline">
        <TimelineProvider reads={reads} forReviewer>
          <EpisodeTimeline
            reads={reads}
            recordCount={grading.record_count}
            focused={focused}
            onFocus={goTo}
            scrollControl={scrollControl}
          />
        </TimelineProvider>
      </Card>
    </>
  )
})

interface GradingSheetProps {
  sheet: Sheet
  reviewer: string
  /** Why the Trial is no longer theirs to grade. */
  refusal: string | null
  onSubmit: (grade: Grade) => void
  onPass: () => void
}

/** One Trial's work beside its rubric. Give each sheet its own `key`. */
export function GradingSheet({ sheet, reviewer, refusal, ...on }: GradingSheetProps): ReactNode {
  const { grading, corrected } = sheet
  const { verifier, record_count } = grading
  const key = draftKey(reviewer, sheetKey(sheet))
  const [draft, setDraft] = useState(() => readDraft(key) ?? firstDraft(sheet, reviewer))
  const grade = gradeOf(sheet, draft, reviewer)

  function change(changed: Draft): void {
    setDraft(changed)
    writeDraft(key, changed)
  }

  const toggle = (sequence: number): void => change(toggleCitation(draft, sequence))
  const reading = useReading(record_count, toggle)
  usePageKeys(({ key }) => (key === 's' || (key === 'Escape' && corrected) ? on.onPass : undefined))

  const passLabel = refusal ? 'Move on' : corrected ? 'Cancel' : 'Skip'
  return (
    <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_24rem]">
      <div className="grid grid-cols-1 gap-4">
        <a href="#rubric" className={buttonClass({ className: 'lg:hidden' })}>
          Go to the rubric
        </a>
        <Citing value={{ cited: draft.citations, toggle }}>
          <Work grading={grading} {...reading} />
        </Citing>
      </div>
      <div id="rubric" className="scroll-mt-48 lg:sticky lg:top-26">
        <Card
          title={`${corrected ? 'Correct your grade' : 'Rubric'}: ${verifier.name}`}
          note={
            corrected
              ? 'Your new grade counts instead of the old one. Both are kept.'
              : 'Higher is better. To keep it fair, you are not shown which Agent this is, or its other scores.'
          }
          className="wrap-anywhere lg:max-h-[calc(100dvh-9rem)] lg:overflow-y-auto"
        >
          {refusal && (
            <div role="alert" className="px-4 pt-3">
              <Notice tone="warning">{refusal} What you typed is still here.</Notice>
            </div>
          )}
          {verifier.instructions && (
            <p className="border-b px-4 py-3 whitespace-pre-wrap">{verifier.instructions}</p>
          )}
          <RubricForm
            criteria={verifier.criteria}
            isCorrection={corrected !== null}
            draft={draft}
            onChange={change}
            problems={findSubmissionProblems(verifier.criteria, grade)}
            onSubmit={refusal ? null : () => on.onSubmit(grade)}
            onShowRecord={reading.goTo}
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
