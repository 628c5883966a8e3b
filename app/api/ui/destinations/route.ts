import type { NextRequest } from 'next/server'
import { respond } from '@/app/_lib/respond'
import { findDestinations } from '@/lib/store/jobs/find-destinations'

export function GET({ nextUrl }: NextRequest): Promise<Response> {
  return respond((store) => findDestinations(store, nextUrl.searchParams.get('q') ?? ''))
}
