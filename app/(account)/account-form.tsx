'use client'

import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { isTemporary } from '@/app/_lib/request'
import { UNANSWERED_WRITE_ADVICE } from '@/app/_lib/use-write'
import { AccountInput } from '@/components/account/account-input'
import type { AccountField } from '@/components/account/fields'
import { Button } from '@/components/ui/button'
import { FieldError } from '@/components/ui/field-error'
import { useIsServerPaint } from '@/components/ui/use-is-server-paint'
import { isTrialbookError } from '@/lib/domain/errors'
import { type AccountRoute, postForm } from './post-form'

interface AccountFormProps {
  route: AccountRoute
  /** From the link that led here. */
  code?: string
  fields: AccountField[]
  submitLabel: string
  next: string
}

function describeFailure(route: AccountRoute, error: Error | null): string | undefined {
  if (!error || !isTemporary(error)) return error?.message
  const advice = route === 'sign-in' ? 'Try again.' : UNANSWERED_WRITE_ADVICE
  return `${error.message} ${advice}`
}

export function AccountForm({ route, code, fields, submitLabel, next }: AccountFormProps): ReactNode {
  const { mutate, isPending, isSuccess, error } = useMutation({
    mutationFn: (form: FormData) => postForm(route, { ...Object.fromEntries(form), code }, next),
  })
  // Sent before the script is there, the form would put the password into the address.
  const isReady = !useIsServerPaint()
  const errors = isTrialbookError(error) ? error.fields : {}
  return (
    <form
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault()
        mutate(new FormData(event.currentTarget))
      }}
    >
      {fields.map((field, index) => (
        <AccountInput key={field.name} field={field} error={errors[field.name]} autoFocus={index === 0} />
      ))}
      {!fields.some(({ name }) => errors[name]) && <FieldError message={describeFailure(route, error)} />}
      <Button
        type="submit"
        variant="primary"
        disabled={!isReady || isPending || isSuccess}
        className="w-full"
      >
        {submitLabel}
      </Button>
    </form>
  )
}
