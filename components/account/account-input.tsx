import { type ReactNode, useId } from 'react'
import { FieldError } from '../ui/field-error'
import type { AccountField } from './fields'

interface AccountInputProps {
  field: AccountField
  error: string | undefined
  autoFocus: boolean
}

export function AccountInput({
  field: { label, hint, ...input },
  error,
  autoFocus,
}: AccountInputProps): ReactNode {
  const id = useId()
  return (
    <div>
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <input
        {...input}
        id={id}
        required
        autoFocus={autoFocus}
        aria-invalid={error !== undefined}
        aria-describedby={(error ?? hint) && `${id}-note`}
        className="field mt-1.5 w-full aria-invalid:border-bad"
      />
      <FieldError id={`${id}-note`} message={error} />
      {hint && !error && (
        <p id={`${id}-note`} className="mt-1.5 text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  )
}
