import type { NextRequest } from 'next/server'
import { respond } from '@/app/_lib/respond'
import { listJobChoices } from '@/lib/store/compare/list-job-choices'

export function GET({ nextUrl }: NextRequest): Promise<Response> {
  return respond((store) => listJobChoices(store, nextUrl.searchParams.get('search') ?? ''))
}
