import { NextResponse } from 'next/server'
import { z } from 'zod'
import { readBody } from '@/lib/api/read-request'
import { respondToAnyone } from '@/app/_lib/respond'
import { TrialbookError } from '@/lib/domain/errors'
import { type Services, sharedServices } from '@/lib/server/services'

export function withCookies(cookies: string[]): NextResponse {
  return NextResponse.json({}, { headers: cookies.map((cookie): [string, string] => ['set-cookie', cookie]) })
}

/** These are routes and not server actions, so that better-auth's cookies pass through as it wrote them. */
export function respondToForm(
  request: Request,
  work: (accounts: NonNullable<Services['accounts']>, form: Record<string, string>) => Promise<Response>,
): Promise<Response> {
  return respondToAnyone(async () => {
    const { accounts } = sharedServices()
    if (!accounts) throw new TrialbookError('not_found', 'This server has no sign-in.')
    return work(accounts, await readBody(request, z.record(z.string(), z.string())))
  })
}
