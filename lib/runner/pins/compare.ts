import { withServiceVersion } from '@/lib/domain/service-version'
import type { EvalPlan } from '../plan'

/** By the part's name, as a sentence would have it. */
type Pins = Map<string, string | null>

export function pinsOf({ job, tasks }: EvalPlan): Pins {
  return new Map([
    ...job.agents.map(({ name, content_hash }) => [`the Agent "${name}"`, content_hash] as const),
    ...job.verifiers.map(({ name, content_hash }) => [`the Verifier "${name}"`, content_hash] as const),
    ...tasks.map(({ name, pin }) => [`the Task "${name}"`, pin.content_hash] as const),
  ])
}

/** A service's version is no part of the files, so it is taken from the Job. */
export function withRecordedVersions(plan: EvalPlan, { job }: EvalPlan): EvalPlan {
  const versions = new Map(job.agents.map(({ name, service_version }) => [name, service_version]))
  const agents = plan.job.agents.map((agent) => withServiceVersion(agent, versions.get(agent.name)))
  return { ...plan, job: { ...plan.job, agents } }
}

/** The first part of a Job that an eval lacks or pins differently. The eval may have more. */
export function findUnmatchedPart(recorded: EvalPlan, plan: EvalPlan): string | undefined {
  const offered = pinsOf(withRecordedVersions(plan, recorded))
  return [...pinsOf(recorded)].find(([part, pin]) => offered.get(part) !== pin)?.[0]
}
