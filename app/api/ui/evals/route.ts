import type { NextRequest } from 'next/server'
import { respond } from '@/app/_lib/respond'
import { sharedServices } from '@/lib/server/services'

/** A POST, since it runs the file, which no other site may bring about. */
export function POST({ nextUrl, signal }: NextRequest): Promise<Response> {
  return respond(() => sharedServices().launcher.readChoices(nextUrl.searchParams.get('file') ?? '', signal))
}
