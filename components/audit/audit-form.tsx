import { type ReactNode, useState } from 'react'
import { isTrialbookError } from '@/lib/domain/errors'
import { type AuditTerms, describeLeftOut } from '@/lib/domain/reviews/audit-request'
import type { AuditChoices, AuditPreview as Preview, RubricChoice } from '@/lib/page-api/answers'
import { countOf } from '@/lib/values/format'
import { Button } from '../ui/button'
import type { Submission } from '../ui/use-submission'
import { useTabState } from '../ui/use-tab-state'
import { AuditPreview } from './audit-preview'
import { FormField } from './form-field'
import { LongForm } from './long-form'
import { PickedRubric } from './picked-rubric'
import { draftOf, NEW_RUBRIC, type RubricDraft, toRubric, typedNumber } from './rubric-draft'
import { RubricEditor } from './rubric-editor'
import { firstSample, SampleChoice, sampleOf } from './sample-choice'

const SOURCE_NOTES = { saved: '', audit: " (this Job's audit)", verifier: " (this Job's Verifier)" }

interface AuditFormProps {
  jobId: string
  choices: AuditChoices
  isFiltered: boolean
  /** These two reject with a `TrialbookError`, whose fields are shown beside their controls. */
  onSend: (terms: AuditTerms, signal: AbortSignal) => Promise<void>
  onPreview: (terms: AuditTerms) => Promise<Preview>
  onDeleteRubric: (name: string, signal: AbortSignal) => Promise<void>
  submission: Submission
}

export function AuditForm({
  jobId,
  choices,
  isFiltered,
  onSend,
  onPreview,
  onDeleteRubric,
  submission,
}: AuditFormProps): ReactNode {
  const { submit, cancel, reset, isPending, error } = submission
  const { matching, sendable, left_out, rubrics } = choices
  const [sample, setSample] = useState(firstSample(sendable))
  const [reviewers, setReviewers] = useState('1')
  const [pick, setPick] = useState({ rubric: '', name: '' })
  const [preview, setPreview] = useState<Preview | null>(null)
  const [written, setDraft] = useTabState<RubricDraft>(`rubric-draft/${jobId}`)
  const draft = written ?? NEW_RUBRIC
  const picked = rubrics.find(({ key }) => key === pick.rubric)
  const errors = isTrialbookError(error) ? error.fields : {}
  const terms = {
    ...(picked ? pick : { rubric: toRubric(draft), is_edit: draft.edits === draft.name }),
    sample: sampleOf(sample),
    reviewers: typedNumber(reviewers),
  }

  function choose(choice: RubricChoice | undefined): void {
    reset()
    setPick({ rubric: choice?.key ?? '', name: choice?.audit_name ?? '' })
    if (choice?.reviewers) setReviewers(String(choice.reviewers))
  }

  async function send(signal: AbortSignal): Promise<void> {
    setPreview(null)
    await onSend(terms, signal)
    if (!picked) setDraft(null)
  }

  /** Escape only closes the dialog, and so does a Cancel that withdraws what was sent. */
  function discard(): void {
    if (!picked && !isPending) setDraft(null)
    cancel()
  }

  const form = { submission, submitLabel: 'Send', canSubmit: sendable > 0, onSubmit: send, onCancel: discard }
  if (preview) {
    return (
      <LongForm {...form} actions={<Button onClick={() => setPreview(null)}>Back</Button>}>
        <AuditPreview preview={preview} />
      </LongForm>
    )
  }
  const showPreview = (): void => submit(async () => setPreview(await onPreview(terms)))
  return (
    <LongForm
      {...form}
      actions={
        <Button disabled={isPending || sendable === 0} onClick={showPreview}>
          Preview
        </Button>
      }
    >
      <p className="text-muted">
        <span className="font-medium text-ink">
          {isFiltered ? 'The filter matches' : 'This Job has'} {countOf(matching, 'Trial')}.
        </span>{' '}
        {describeLeftOut(left_out)} The grades will stand beside the Job’s score, and never change it.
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
        <div className="grid gap-2 sm:grid-cols-3">
          <label className="min-w-0 sm:col-span-2">
            <span className="mb-1 block font-medium">Rubric</span>
            <select
              className="field w-full"
              value={picked?.key ?? ''}
              onChange={({ target }) => choose(rubrics.find(({ key }) => key === target.value))}
            >
              <option value="">Write a new one</option>
              {rubrics.map(({ key, source }) => (
                <option key={key} value={key}>
                  {key + SOURCE_NOTES[source]}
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
          key={picked.key}
          rubric={picked}
          onEdit={() => {
            setDraft(draftOf(picked, { isSaved: picked.source === 'saved' }))
            choose(undefined)
          }}
          onDelete={
            picked.source === 'saved' ? () => submit((signal) => onDeleteRubric(picked.name, signal)) : null
          }
        />
      ) : (
        <RubricEditor draft={draft} errors={errors} onChange={setDraft} />
      )}
    </LongForm>
  )
}
