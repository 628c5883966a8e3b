import { z } from 'zod'
import { currentReviewer } from '@/app/reviews/current-reviewer'
import { TrialbookError } from '@/lib/domain/errors'

export const slotSchema = z.object({ trial_id: z.string(), verifier_name: z.string() })

export async function requireReviewer(): Promise<string> {
  const reviewer = await currentReviewer()
  if (reviewer) return reviewer
  throw new TrialbookError(
    'invalid_input',
    'This browser no longer has your name. Reload the page to give it.',
  )
}

const MAX_BODY_BYTES = 1_000_000

/** Checks only the shape: the operations hold the rules, and word them for the reviewer. */
export async function readBody<Body>(request: Request, schema: z.ZodType<Body>): Promise<Body> {
  if (Number(request.headers.get('content-length') ?? Infinity) > MAX_BODY_BYTES) {
    throw new TrialbookError('usage', `The request must state a length of at most ${MAX_BODY_BYTES} bytes.`)
  }
  const body = schema.safeParse(await request.json().catch(() => undefined))
  if (body.success) return body.data
  throw new TrialbookError('usage', `The request is not the JSON expected. ${z.prettifyError(body.error)}`)
}
