import { type ReactNode, useId, useState } from 'react'
import { FieldError } from './field-error'

interface ReviewerFieldProps {
  value: string
  error: string | undefined
  onChange: (value: string) => void
}

/** Asks for a name only while there is none. */
export function ReviewerField({ value, error, onChange }: ReviewerFieldProps): ReactNode {
  const [asking, setAsking] = useState(value === '')
  const id = useId()
  if (!asking && !error) {
    return (
      <p className="text-muted">
        Grading as <span className="font-medium text-ink">{value}</span>.{' '}
        <button type="button" className="link" onClick={() => setAsking(true)}>
          Change
        </button>
      </p>
    )
  }
  return (
    <div>
      <label htmlFor={id} className="font-medium">
        Your name
      </label>
      <p className="text-muted">Kept with each review. This browser remembers it.</p>
      <input
        id={id}
        autoComplete="name"
        aria-invalid={error !== undefined}
        aria-describedby={error && `${id}-error`}
        value={value}
        onFocus={() => setAsking(true)}
        onChange={(event) => onChange(event.target.value)}
        className="field mt-2 w-full aria-invalid:border-bad"
      />
      <FieldError id={`${id}-error`} message={error} />
    </div>
  )
}
