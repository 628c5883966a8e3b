import { z } from 'zod'
import { TrialbookError } from '@/lib/domain/errors'

const MAX_BODY_BYTES = 1_000_000

/** Checks only the shape: the operations hold the rules, and word them for the user. */
export async function readBody<Body>(request: Request, schema: z.ZodType<Body>): Promise<Body> {
  if (Number(request.headers.get('content-length') ?? Infinity) > MAX_BODY_BYTES) {
    throw new TrialbookError(
      'too_large',
      `The request must state a length of at most ${MAX_BODY_BYTES} bytes.`,
    )
  }
  const body = schema.safeParse(await request.json().catch(() => undefined))
  if (body.success) return body.data
  throw new TrialbookError('usage', `The request is not the JSON expected. ${z.prettifyError(body.error)}`)
}
