import type { ReactNode } from 'react'
import { formatDecimal } from '@/lib/domain/format'
import type { Review } from '@/lib/domain/reviews/review'
import { PlainText } from '@/components/content/blocks'
import { Time } from '@/components/ui/time'

export function Reviews({ reviews }: { reviews: Review[] }): ReactNode {
  return (
    <ul aria-label="Reviews" className="space-y-2">
      {reviews.map(({ id, reviewer, created_at, scores, feedback }) => (
        <li key={id} className="rounded-md bg-sunken px-3 py-2">
          <p className="flex justify-between gap-3 text-xs text-muted">
            <span className="font-medium wrap-anywhere text-ink">{reviewer}</span>
            <Time at={created_at} />
          </p>
          <p className="text-xs wrap-anywhere text-muted">
            {Object.entries(scores)
              .map(([name, value]) => `${name} ${formatDecimal(value)}`)
              .join(' · ')}
          </p>
          {feedback && <PlainText text={feedback} lines={5} />}
        </li>
      ))}
    </ul>
  )
}
