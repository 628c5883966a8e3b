import type { NextRequest } from 'next/server'
import { getCorrection } from '@/lib/store/reviews/get-correction'
import { requireReviewer, respondToReviewer } from '../requests'

export function GET({ nextUrl }: NextRequest): Promise<Response> {
  const review_id = nextUrl.searchParams.get('review') ?? undefined
  return respondToReviewer(async (store) =>
    getCorrection(store, { review_id, reviewer: await requireReviewer() }),
  )
}
