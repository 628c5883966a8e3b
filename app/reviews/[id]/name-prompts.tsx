'use client'

import { UserRound } from 'lucide-react'
import type { ReactNode } from 'react'
import { rememberReviewer } from '@/components/review/reviewer-cookie'
import { ReviewerForm } from '@/components/review/reviewer-form'
import { Dialog } from '@/components/ui/dialog'
import { EmptyState } from '@/components/ui/empty-state'
import { useRouter } from '@/components/ui/link'

function useSetReviewerName(): (name: string) => void {
  const router = useRouter()
  return (name) => {
    rememberReviewer(name)
    router.refresh()
  }
}

export function NamePrompt(): ReactNode {
  return (
    <EmptyState icon={UserRound} title="Who is grading?" level={1}>
      <p>Your name is kept with each review. This browser remembers it.</p>
      <div className="w-full max-w-sm">
        <ReviewerForm name="" submitLabel="Continue" onSubmit={useSetReviewerName()} />
      </div>
    </EmptyState>
  )
}

interface RenameDialogProps {
  reviewer: string
  onClose: () => void
}

export function RenameDialog({ reviewer, onClose }: RenameDialogProps): ReactNode {
  const giveName = useSetReviewerName()

  function rename(name: string): void {
    onClose()
    if (name !== reviewer) giveName(name)
  }

  return (
    <Dialog label="Change your name" onClose={onClose} className="max-w-md space-y-2 p-5">
      <ReviewerForm name={reviewer} submitLabel="Save" onSubmit={rename} />
      <p className="text-muted">Reviews and drafts keep the name that they have.</p>
    </Dialog>
  )
}
