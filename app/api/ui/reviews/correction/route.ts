import type { NextRequest } from 'next/server'
import { respond } from '@/app/_lib/respond'
import { getCorrection } from '@/lib/store/reviews/get-correction'
import { requireReviewer } from '../requests'

export function GET({ nextUrl }: NextRequest): Promise<Response> {
  const review_id = nextUrl.searchParams.get('review') ?? undefined
  return respond(async (store) => getCorrection(store, { review_id, reviewer: await requireReviewer() }))
}
