import { type ReactNode, useEffect, useRef, useState } from 'react'
import { FieldError } from '@/components/ui/field-error'
import { isTrialbookError } from '@/lib/domain/errors'
import { type AuditTerms, describeLeftOut } from '@/lib/domain/reviews/audit-request'
import type { AuditPreview, RubricChoice } from '@/lib/page-api/answers'
import { countOf } from '@/lib/values/format'
import { Button } from '../ui/button'
import type { Submission } from '../ui/use-submission'
import { useTabState } from '../ui/use-tab-state'
import { FormField } from './form-field'
import { PickedRubric } from './picked-rubric'
import { draftCopyOf, NEW_RUBRIC, type RubricDraft, toRubric, typedNumber } from './rubric-draft'
import { RubricEditor } from './rubric-editor'
import { SampleChoice } from './sample-choice'

const USUAL_SAMPLE = 30
const SOURCE_NOTES = { saved: '', audit: " (this Job's audit)", verifier: " (this Job's Verifier)" }

interface AuditFormProps {
  jobId: string
  preview: AuditPreview
  isFiltered: boolean
  /** Rejects with a `TrialbookError`, whose fields are shown beside their controls. */
  onSend: (terms: AuditTerms, signal: AbortSignal) => Promise<void>
  onDeleteRubric: (name: string, signal: AbortSignal) => Promise<void>
  submission: Submission
}

export function AuditForm({
  jobId,
  preview,
  isFiltered,
  onSend,
  onDeleteRubric,
  submission: { submit, cancel, reset, isPending, isCancelling, error },
}: AuditFormProps): ReactNode {
  const { matching, sendable, left_out, rubrics } = preview
  const [sample, setSample] = useState({
    isSample: sendable > USUAL_SAMPLE,
    size: String(Math.min(sendable, USUAL_SAMPLE)),
  })
  const [reviewers, setReviewers] = useState('1')
  const [pick, setPick] = useState({ rubric: '', name: '' })
  const [written, setDraft] = useTabState<RubricDraft>(`rubric/${jobId}`)
  const draft = written ?? NEW_RUBRIC
  const picked = rubrics.find(({ name }) => name === pick.rubric)
  const errors = isTrialbookError(error) ? error.fields : {}
  const form = useRef<HTMLFormElement>(null)
  useEffect(() => {
    if (error) form.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus()
  }, [error])

  function choose(choice: RubricChoice | undefined): void {
    reset()
    setPick({ rubric: choice?.name ?? '', name: choice?.audit_name ?? '' })
    if (choice?.reviewers) setReviewers(String(choice.reviewers))
  }

  async function send(signal: AbortSignal): Promise<void> {
    const terms = {
      ...(picked ? pick : { rubric: toRubric(draft) }),
      sample: sample.isSample ? typedNumber(sample.size) : undefined,
      reviewers: typedNumber(reviewers),
    }
    await onSend(terms, signal)
    if (!picked) setDraft(null)
  }

  /** Escape only closes the dialog, and so does a Cancel that withdraws what was sent. */
  function discard(): void {
    if (!picked && !isPending) setDraft(null)
    cancel()
  }

  return (
    <form
      ref={form}
      onSubmit={(event) => {
        event.preventDefault()
        submit(send)
      }}
      // While a rubric is written, Enter ends a field and not the form.
      onKeyDown={(event) => {
        if (event.key === 'Enter' && !picked && (event.target as Element).matches('input, select'))
          event.preventDefault()
      }}
    >
      <div className="space-y-4 px-5 pt-1 pb-4">
        <p className="text-muted">
          <span className="font-medium text-ink">
            {isFiltered ? 'The filter matches' : 'This Job has'} {countOf(matching, 'Trial')}.
          </span>{' '}
          {describeLeftOut(left_out)} The grades will stand beside the pinned score, and never change it.
        </p>
        <div className="grid gap-2 sm:grid-cols-3">
          <SampleChoice sendable={sendable} draft={sample} error={errors.sample} onChange={setSample} />
          <FormField
            label="Reviewers per Trial"
            inputMode="numeric"
            value={reviewers}
            error={errors.reviewers}
            onChange={setReviewers}
          />
        </div>
        {rubrics.length > 0 && (
          <div className="grid gap-2 sm:grid-cols-2">
            <label className="min-w-0">
              <span className="mb-1 block font-medium">Rubric</span>
              <select
                className="field w-full"
                value={picked?.name ?? ''}
                onChange={({ target }) => choose(rubrics.find(({ name }) => name === target.value))}
              >
                <option value="">Write a new one</option>
                {rubrics.map(({ name, source }) => (
                  <option key={name} value={name}>
                    {name + SOURCE_NOTES[source]}
                  </option>
                ))}
              </select>
            </label>
            {picked && (
              <FormField
                label="Audit name"
                value={pick.name}
                error={errors.name}
                onChange={(name) => setPick({ ...pick, name })}
              />
            )}
          </div>
        )}
        {picked ? (
          <PickedRubric
            key={picked.name}
            rubric={picked}
            onCopy={() => {
              setDraft(draftCopyOf(picked))
              choose(undefined)
            }}
            onDelete={() => submit((signal) => onDeleteRubric(picked.name, signal))}
          />
        ) : (
          <RubricEditor draft={draft} errors={errors} onChange={setDraft} />
        )}
      </div>
      <div className="sticky bottom-0 flex items-center justify-end gap-2 border-t bg-surface px-5 py-3">
        <div className="mr-auto">
          <FieldError
            message={
              Object.keys(errors).length > 0 ? 'Nothing was sent. Mend the marked fields.' : error?.message
            }
          />
        </div>
        <Button onClick={discard} disabled={isCancelling}>
          {isCancelling ? 'Cancelling…' : 'Cancel'}
        </Button>
        <Button type="submit" variant="primary" disabled={isPending || sendable === 0}>
          Send
        </Button>
      </div>
    </form>
  )
}
