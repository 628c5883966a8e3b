import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { load } from '@/app/_lib/load'
import { getQueueFor } from '@/lib/store/reviews/queue/get-queue-for'
import { currentReviewer } from '../current-reviewer'
import { QueueClient } from './client'

export const metadata: Metadata = { title: 'Reviews' }

export default async function ReviewsPage(): Promise<ReactNode> {
  const reviewer = await currentReviewer()
  const queue = await load((store, { project }) => getQueueFor(store, reviewer, project.role), 'reviewer')
  return <QueueClient first={queue} />
}
