import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { countOf } from '@/lib/domain/format'
import { KeyHint } from './key-hint'

interface UnsavedNoticeProps {
  /** Of the first grade that was not saved. */
  task: string
  message: string
  others: number
  onReturn: () => void
}

/** Floats, so that it is seen wherever the reviewer has scrolled and moves nothing under the pointer. */
export function UnsavedNotice({ task, message, others, onReturn }: UnsavedNoticeProps): ReactNode {
  return (
    <div role="alert" className="fixed bottom-4 left-4 z-30 mr-4 max-w-lg rounded-lg shadow-lg sm:left-6">
      <Notice tone="warning">
        <p className="font-medium">
          Your grade of {task} was not saved{others > 0 && `, nor ${countOf(others, 'other')}`}.
        </p>
        <p>{message}</p>
        <Button aria-keyshortcuts="r" onClick={onReturn} className="mt-2">
          Return to it <KeyHint>r</KeyHint>
        </Button>
      </Notice>
    </div>
  )
}
