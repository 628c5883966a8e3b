import type { ReactNode } from 'react'
import { Notice } from '@/components/ui/notice'
import { countOf } from '@/lib/domain/format'

interface UnsavedNoticeProps {
  /** Of the first grade that was not saved. */
  task: string
  message: string
  others: number
  /** The way back to it. */
  children: ReactNode
}

/** Floats, so that it is seen wherever the reviewer has scrolled and moves nothing under the pointer. */
export function UnsavedNotice({ task, message, others, children }: UnsavedNoticeProps): ReactNode {
  return (
    <div role="alert" className="fixed bottom-4 left-4 z-30 mr-4 max-w-lg rounded-lg shadow-lg sm:left-6">
      <Notice tone="warning">
        <p className="font-medium">
          Your grade of {task} was not saved{others > 0 && `, nor ${countOf(others, 'other')}`}.
        </p>
        <p>{message}</p>
        <div className="mt-2">{children}</div>
      </Notice>
    </div>
  )
}
