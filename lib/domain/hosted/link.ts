import { z } from 'zod'
import { deriveId } from '../hash'
import { idSchema } from '../scalars'

export const hostedProjectSchema = z.object({ id: z.string(), name: z.string() })
export type HostedProject = z.infer<typeof hostedProjectSchema>

/** Where a local Job was recorded. Its Trials answer to the hosted ones by Task, Agent name and attempt. */
export const hostedLinkSchema = z.object({
  /** The server's address, without `/api/v1`. */
  server: z.string(),
  project: z.string(),
  job_id: idSchema,
})
export type HostedLink = z.infer<typeof hostedLinkSchema>

/**
 * The id that a published review gets, since ids are unique across projects. A review that came from the hosted
 * Trial keeps its id locally, and is known by it when it is published back.
 */
export function hostedReviewId(hostedTrialId: string, localReviewId: string): string {
  return deriveId('rev', ['published', hostedTrialId, localReviewId])
}
