import type { Metadata } from 'next'
import type { SearchParams } from 'nuqs/server'
import type { ReactNode } from 'react'
import { load } from '@/app/_lib/load'
import { getReviewQueue } from '@/lib/store/reviews/get-review-queue'
import { currentReviewer } from '../current-reviewer'
import { loadReviewParams } from '../search-params'
import { QueueClient } from './client'

export const metadata: Metadata = { title: 'Reviews' }

export default async function ReviewsPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>
}): Promise<ReactNode> {
  const { saved } = await loadReviewParams(searchParams)
  const reviewer = await currentReviewer()
  return <QueueClient first={await load((store) => getReviewQueue(store, reviewer))} saved={saved} />
}
