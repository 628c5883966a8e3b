import { Check } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'

export function SavedNote({ trialId }: { trialId: string }): ReactNode {
  return (
    <p role="status" className="mr-2 flex items-center gap-1.5 text-muted">
      <Check className="size-3.5 text-good" />
      Review saved.
      <Link href={`/trials/${trialId}`} className="link">
        See that Trial
      </Link>
    </p>
  )
}
