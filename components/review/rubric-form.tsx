import { type ReactNode, type SyntheticEvent, useId, useState, useTransition } from 'react'
import { Button, ButtonLink } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import type { VerifierDefinition } from '@/lib/domain/plan'
import { criterionField, type ReviewRefusal, type ReviewSubmission } from '@/lib/domain/reviews/submission'
import { CriterionField } from './criterion-field'
import { FieldError } from './field-error'
import { ReviewerField } from './reviewer-field'

export type Grade = Pick<ReviewSubmission, 'reviewer' | 'scores' | 'feedback'>

interface RubricFormProps {
  verifier: VerifierDefinition
  reviewer: string | null
  /** Resolves to null once the grade is saved. */
  onSubmit: (grade: Grade) => Promise<ReviewRefusal | null>
}

export function RubricForm({ verifier, reviewer: knownReviewer, onSubmit }: RubricFormProps): ReactNode {
  const [values, setValues] = useState<ReadonlyMap<string, string>>(new Map())
  const [feedback, setFeedback] = useState('')
  const [reviewer, setReviewer] = useState(knownReviewer ?? '')
  const [errors, setErrors] = useState<Record<string, string | undefined>>({})
  const [failure, setFailure] = useState<ReviewRefusal | null>(null)
  const [saving, startSaving] = useTransition()
  const feedbackId = useId()

  function submit(event: SyntheticEvent): void {
    event.preventDefault()
    const given = [...values].filter(([, text]) => text !== '')
    const scores = Object.fromEntries(given.map(([name, text]) => [name, Number(text)]))
    startSaving(async () => {
      const refusal = await onSubmit({ reviewer, scores, feedback })
      const fields = refusal?.fields ?? {}
      setErrors(fields)
      setFailure(Object.keys(fields).length === 0 ? refusal : null)
    })
  }

  function bind(
    field: string,
    set: (value: string) => void,
  ): { error: string | undefined; onChange: (value: string) => void } {
    return {
      error: errors[field],
      onChange(value) {
        set(value)
        setErrors({ ...errors, [field]: undefined })
      },
    }
  }

  const feedbackField = bind('feedback', setFeedback)
  return (
    <form
      id="rubric"
      noValidate
      onSubmit={submit}
      className="grid scroll-mt-48 grid-cols-1 gap-4 p-4 wrap-anywhere"
    >
      {verifier.instructions && <p className="border-b pb-4 whitespace-pre-wrap">{verifier.instructions}</p>}
      {verifier.criteria.map((criterion) => (
        <CriterionField
          key={criterion.name}
          criterion={criterion}
          value={values.get(criterion.name) ?? ''}
          {...bind(criterionField(criterion.name), (value) =>
            setValues(new Map(values).set(criterion.name, value)),
          )}
        />
      ))}
      <div>
        <label htmlFor={feedbackId} className="font-medium">
          Feedback <span className="font-normal text-muted">(optional)</span>
        </label>
        <textarea
          id={feedbackId}
          rows={3}
          placeholder="What made you give this grade?"
          aria-invalid={feedbackField.error !== undefined}
          aria-describedby={feedbackField.error && `${feedbackId}-error`}
          value={feedback}
          onChange={(event) => feedbackField.onChange(event.target.value)}
          className="field mt-2 block w-full py-1.5 aria-invalid:border-bad"
        />
        <FieldError id={`${feedbackId}-error`} message={feedbackField.error} />
      </div>
      <ReviewerField value={reviewer} {...bind('reviewer', setReviewer)} />
      {failure && (
        <div role="alert">
          <Notice tone="warning">{failure.message} What you typed is still here.</Notice>
        </div>
      )}
      {failure?.final ? (
        <ButtonLink href="/reviews">Back to the queue</ButtonLink>
      ) : (
        <Button type="submit" variant="primary" disabled={saving}>
          {saving ? 'Saving…' : 'Submit review'}
        </Button>
      )}
    </form>
  )
}
