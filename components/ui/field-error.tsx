import { CircleAlert } from 'lucide-react'
import type { ReactNode } from 'react'

export function FieldError({ id, message }: { id?: string; message: string | undefined }): ReactNode {
  if (!message) return null
  return (
    <p id={id} role="alert" className="mt-1.5 flex gap-1.5 text-xs text-bad">
      <CircleAlert className="mt-0.5 size-3 shrink-0" />
      {message}
    </p>
  )
}
