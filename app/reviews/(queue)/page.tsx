import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { load } from '@/app/_lib/load'
import { getReviewQueue } from '@/lib/store/reviews/get-review-queue'
import { currentReviewer } from '../current-reviewer'
import { QueueClient } from './client'

export const metadata: Metadata = { title: 'Reviews' }

export default async function ReviewsPage(): Promise<ReactNode> {
  const reviewer = await currentReviewer()
  return <QueueClient first={await load((store) => getReviewQueue(store, reviewer), 'reviewer')} />
}
