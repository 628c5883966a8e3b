import { z } from 'zod'
import type { Operation } from '@/app/_lib/authorize'
import { respond } from '@/app/_lib/respond'
import { currentReviewer } from '@/app/reviews/current-reviewer'
import { TrialbookError } from '@/lib/domain/errors'
import { asStoredText } from '@/lib/domain/values/scalars'

/** Any text may be looked up: what is no id finds nothing. */
export const sentIdSchema = z.string().transform(asStoredText)
export const slotSchema = z.object({ trial_id: sentIdSchema, verifier_name: z.string() })

export async function requireReviewer(): Promise<string> {
  const reviewer = await currentReviewer()
  if (reviewer) return reviewer
  throw new TrialbookError(
    'invalid_input',
    'This browser no longer has your name. Reload the page to give it.',
  )
}

/** All that a reviewer may reach goes through here, and must be blind. */
export function respondToReviewer(operation: Operation<unknown>): Promise<Response> {
  return respond(operation, 'reviewer')
}
