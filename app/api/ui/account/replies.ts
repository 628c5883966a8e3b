import { NextResponse } from 'next/server'
import { z } from 'zod'
import { parsePart, readBody } from '@/lib/api/read-request'
import { respondToAnyone } from '@/app/_lib/respond'
import { TrialbookError } from '@/lib/domain/errors'
import { WRITE_KEY_HEADER } from '@/lib/page-api/read'
import { type Services, sharedServices } from '@/lib/server/services'
import { writeOnce } from '@/lib/store/write-once'

/** Gives the cookies to set. */
type FormWork = (
  accounts: NonNullable<Services['accounts']>,
  form: Record<string, string>,
) => Promise<string[]>

/** These are routes and not server actions, so that better-auth's cookies pass through as it wrote them. */
export function respondToForm(request: Request, work: FormWork): Promise<Response> {
  return respondToAnyone(async () => {
    const { accounts } = sharedServices()
    if (!accounts) throw new TrialbookError('not_found', 'This server has no sign-in.')
    const cookies = await work(accounts, await readBody(request, z.record(z.string(), z.string())))
    return NextResponse.json(
      {},
      { headers: cookies.map((cookie): [string, string] => ['set-cookie', cookie]) },
    )
  })
}

/** For a form that uses up a link or a password. A repeat of the same form under the same key gets the same cookies. */
export function respondToFormOnce(request: Request, work: FormWork): Promise<Response> {
  const { headers, signal, url } = request
  return respondToForm(request, async (accounts, form) => {
    if (!headers.has(WRITE_KEY_HEADER)) return work(accounts, form)
    const sent = parsePart(WRITE_KEY_HEADER, z.string().min(16).max(100), headers.get(WRITE_KEY_HEADER))
    const key = JSON.stringify([sent, new URL(url).pathname, form])
    return (await writeOnce(sharedServices().store, { key, signal }, () => work(accounts, form))) as string[]
  })
}
