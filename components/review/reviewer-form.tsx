import { type ReactNode, type SyntheticEvent, useId, useState } from 'react'
import { Button } from '@/components/ui/button'
import { MAX_REVIEWER_LENGTH } from '@/lib/domain/reviews/review'
import { FieldError } from '@/components/ui/field-error'

interface ReviewerFormProps {
  name: string
  submitLabel: string
  onSubmit: (name: string) => void
}

export function ReviewerForm({ name: known, submitLabel, onSubmit }: ReviewerFormProps): ReactNode {
  const [name, setName] = useState(known)
  const [error, setError] = useState<string>()
  const id = useId()

  function submit(event: SyntheticEvent): void {
    event.preventDefault()
    if (name.trim()) onSubmit(name.trim().toWellFormed())
    else setError('Give your name.')
  }

  return (
    <form onSubmit={submit} className="w-full text-left">
      <label htmlFor={id} className="font-medium text-ink">
        Your name
      </label>
      <div className="mt-1.5 flex gap-2">
        <input
          id={id}
          autoFocus
          autoComplete="name"
          maxLength={MAX_REVIEWER_LENGTH}
          aria-invalid={error !== undefined}
          aria-describedby={error && `${id}-error`}
          value={name}
          onChange={(event) => setName(event.target.value)}
          className="field min-w-0 flex-1 text-ink aria-invalid:border-bad"
        />
        <Button type="submit" variant="primary">
          {submitLabel}
        </Button>
      </div>
      <FieldError id={`${id}-error`} message={error} />
    </form>
  )
}
