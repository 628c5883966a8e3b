import type { AgentPlan } from '@/lib/domain/job/plan'

export type AgentFacts = Pick<AgentPlan, 'model' | 'harness' | 'version'>

export const UNNAMED_AGENT = 'Unnamed Agent'

export function importedAgent({ model, harness, version }: AgentFacts): AgentPlan {
  const shortModel = model?.split('/').at(-1)
  const name = shortModel && harness ? `${shortModel} (${harness})` : shortModel || harness || UNNAMED_AGENT
  return { name, model, harness, version, content_hash: null, harness_hash: null, simulated: false }
}
