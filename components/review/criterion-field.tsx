import { type ReactNode, useId } from 'react'
import type { Criterion } from '@/lib/domain/rubric'
import { FieldError } from './field-error'

const MAX_BUTTONS = 11

/** The whole numbers of a short range. Any other range is typed. */
function stepsOf({ min_score, max_score }: Criterion): number[] | null {
  const length = max_score - min_score + 1
  if (!Number.isInteger(min_score) || !Number.isInteger(max_score) || length > MAX_BUTTONS) return null
  return Array.from({ length }, (_, index) => min_score + index)
}

interface CriterionFieldProps {
  criterion: Criterion
  /** As typed. Empty until it is set. */
  value: string
  error: string | undefined
  onChange: (value: string) => void
}

export function CriterionField({ criterion, value, error, onChange }: CriterionFieldProps): ReactNode {
  const { name, description, min_score, max_score } = criterion
  const id = useId()
  const steps = stepsOf(criterion)
  return (
    <fieldset aria-describedby={error && id} className="min-w-0">
      <legend className="flex w-full items-baseline justify-between gap-3 font-medium">
        {name}
        <span className="figure text-xs font-normal text-muted">
          {min_score} to {max_score}, higher is better
        </span>
      </legend>
      {description && <p className="whitespace-pre-wrap text-muted">{description}</p>}
      {steps ? (
        <div className="mt-2 flex gap-1">
          {steps.map((step) => (
            <label
              key={step}
              className="relative flex h-9 flex-1 items-center justify-center rounded-md border border-line-strong font-medium tabular-nums outline-offset-1 outline-accent hover:bg-sunken has-checked:border-accent has-checked:bg-accent has-checked:text-on-accent has-focus-visible:outline-2"
            >
              <input
                type="radio"
                name={id}
                checked={value === String(step)}
                onChange={() => onChange(String(step))}
                className="absolute inset-0 size-full cursor-pointer opacity-0"
              />
              {step}
            </label>
          ))}
        </div>
      ) : (
        <input
          type="number"
          step="any"
          min={min_score}
          max={max_score}
          aria-label={name}
          aria-invalid={error !== undefined}
          value={value}
          onChange={(event) => onChange(event.target.value)}
          className="field mt-2 w-32 aria-invalid:border-bad"
        />
      )}
      <FieldError id={id} message={error} />
    </fieldset>
  )
}
