import { z } from 'zod'
import { idSchema } from '../values/scalars'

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
