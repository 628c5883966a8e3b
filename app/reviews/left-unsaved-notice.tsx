import type { ReactNode } from 'react'
import { UnsavedNotice } from '@/components/review/unsaved-notice'
import { ButtonLink } from '@/components/ui/button'
import { addressOf } from './[id]/address'
import { useLeftUnsaved } from './left-unsaved'

/** Follows the reviewer to whichever page they went on to. */
export function LeftUnsavedNotice(): ReactNode {
  const [first, ...others] = useLeftUnsaved()
  if (!first) return null
  return (
    <UnsavedNotice
      task={first.sheet.grading.task.name}
      message={first.refusal.message}
      others={others.length}
    >
      <ButtonLink href={addressOf(first.sheet, {})}>Return to it</ButtonLink>
    </UnsavedNotice>
  )
}
