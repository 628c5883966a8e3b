import { digestOfValue } from '@/lib/values/hash'
import type { AgentPlan } from './plan'

/** An Agent's plan once its service has answered. Undefined is a service that has yet to, or none. */
export function withServiceVersion(agent: AgentPlan, service_version: string | null | undefined): AgentPlan {
  if (service_version === undefined) return agent
  if (service_version === null) return { ...agent, service_version }
  const content_hash = digestOfValue({ declared: agent.content_hash, service_version })
  return { ...agent, service_version, version: agent.version ?? service_version, content_hash }
}
