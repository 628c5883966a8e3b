import { TrialbookError } from '@/lib/domain/errors'
import type { JobToCompare, Side } from './side'

export interface Pairing {
  candidate: Side
  baseline: Side
}

/** What the user named: an Agent, a Job, or one Agent of one Job. Neither is the default. */
export interface Baseline {
  agent?: string
  jobId?: string
}

function startsId(typed: string, id: string): boolean {
  return typed !== '' && (id.startsWith(typed) || id.startsWith(`job_${typed}`))
}

/** Reads `AGENT`, `JOB` or `JOB/AGENT`, in that order, since an Agent's name may hold a slash. */
export function findBaseline(jobs: readonly JobToCompare[], typed: string | null): Baseline {
  if (typed === null) return {}
  const names = new Set(jobs.flatMap(({ plan }) => plan.agents.map(({ name }) => name)))
  if (names.has(typed)) return { agent: typed }

  const [prefix = '', ...rest] = typed.split('/')
  const agent = rest.length > 0 ? rest.join('/') : undefined
  const [job, another] = jobs.filter(({ id }) => startsId(prefix, id))
  if (job && !another && (agent === undefined || job.plan.agents.some(({ name }) => name === agent))) {
    return { agent, jobId: job.id }
  }
  const choices = [...names].map((name) => `"${name}"`).join(', ')
  throw new TrialbookError(
    'usage',
    `The baseline "${typed}" is not among these Jobs. Name one of their Agents (${choices}), one of the Jobs, or JOB/AGENT.`,
  )
}

/** Some Agent ran in all of them, so they are runs of one eval, although one may have run only a part of it. */
export function shareAnAgent([first, ...others]: readonly JobToCompare[]): boolean {
  const isInAll = (name: string): boolean =>
    others.every(({ plan }) => plan.agents.some((agent) => agent.name === name))
  return others.length > 0 && (first?.plan.agents ?? []).some(({ name }) => isInAll(name))
}

function pairByName(sides: readonly Side[], baselineJobId: string): Pairing[] {
  const baselines = sides.filter(({ job }) => job.id === baselineJobId)
  return sides.flatMap((candidate) => {
    const baseline = baselines.find(({ agent }) => agent.name === candidate.agent.name)
    return baseline && baseline !== candidate ? [{ candidate, baseline }] : []
  })
}

/** Every side against the baseline or, among Jobs that share an Agent, against the Agent of its name in the baseline's Job. */
export function pairSides(sides: readonly Side[], { agent, jobId }: Baseline): Pairing[] {
  const named = sides.filter((side) => side.agent.name === (agent ?? side.agent.name))
  const baseline = named.find(({ job }) => job.id === jobId) ?? named[0]
  if (!baseline) return []
  const jobs = [...new Set(sides.map(({ job }) => job))]
  if (agent === undefined && shareAnAgent(jobs)) return pairByName(sides, baseline.job.id)
  return sides.filter((side) => side !== baseline).map((candidate) => ({ candidate, baseline }))
}

/**
 * The pairs that were asked for but span two Benchmarks, and so cannot be judged. Where a Benchmark has its own pairs
 * those take their place, unless its one Job was to be set against another.
 */
export function pairAcross(groups: readonly (readonly Side[])[], baseline: Baseline): Pairing[] {
  const isAnswered = ({ candidate, baseline: other }: Pairing): boolean => {
    const group = groups.find((sides) => sides.includes(candidate)) ?? []
    if (group.includes(other)) return true
    const isLoneJob = group.every(({ job }) => job === candidate.job)
    const wantsAnotherJob = baseline.agent === undefined && candidate.agent.name === other.agent.name
    return pairSides(group, baseline).length > 0 && !(isLoneJob && wantsAnotherJob)
  }
  return pairSides(groups.flat(), baseline).filter((pairing) => !isAnswered(pairing))
}
