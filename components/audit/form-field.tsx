import clsx from 'clsx'
import { type ComponentProps, type ReactNode, useId } from 'react'
import { FieldError } from '@/components/ui/field-error'

interface FormFieldProps extends Pick<ComponentProps<'input'>, 'inputMode' | 'placeholder' | 'className'> {
  label: string
  value: string
  error: string | undefined
  /** Makes it a box of several lines. */
  rows?: number
  onChange: (value: string) => void
}

export function FormField({
  label,
  error,
  rows,
  inputMode,
  className,
  onChange,
  ...props
}: FormFieldProps): ReactNode {
  const id = useId()
  const control = {
    ...props,
    id,
    'aria-invalid': error !== undefined,
    'aria-describedby': error && `${id}-error`,
    className: clsx('field block w-full aria-invalid:border-bad', rows && 'py-1.5'),
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  }
  return (
    <div className={clsx('min-w-0', className)}>
      <label htmlFor={id} className="mb-1 block font-medium">
        {label}
      </label>
      {rows ? <textarea rows={rows} {...control} /> : <input inputMode={inputMode} {...control} />}
      <FieldError id={`${id}-error`} message={error} />
    </div>
  )
}
