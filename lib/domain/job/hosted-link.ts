import { z } from 'zod'
import { idSchema } from '@/lib/values/scalars'

export const hostedProjectSchema = z.object({ id: z.string(), name: z.string() })
export type HostedProject = z.infer<typeof hostedProjectSchema>

export const projectAddressSchema = z.object({
  /** The server's address, without `/api/v1`. */
  server: z.string(),
  project: z.string(),
})
export type ProjectAddress = z.infer<typeof projectAddressSchema>

export function isSameProject(one: ProjectAddress, other: ProjectAddress): boolean {
  return one.server === other.server && one.project === other.project
}

/** Where a local Job was recorded. Its Trials answer to the hosted ones by Task, Agent name and attempt. */
export const hostedLinkSchema = projectAddressSchema.extend({ job_id: idSchema })
export type HostedLink = z.infer<typeof hostedLinkSchema>
