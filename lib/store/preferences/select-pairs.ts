import { TrialbookError } from '@/lib/domain/errors'
import { inDrawOrder } from '@/lib/domain/reviews/pair-sample'
import type { ComparedAgents } from '@/lib/domain/reviews/preference'
import { groupByBenchmark } from '@/lib/results/compare/benchmarks'
import type { ComparisonQuery } from '@/lib/results/compare/comparison'
import { findBaseline, type Pairing, pairSides } from '@/lib/results/compare/pairing'
import { type JobToCompare, sidesOf } from '@/lib/results/compare/side'
import { pairTrials, type TrialPairs } from '@/lib/results/compare/trial-pairs'
import { surveyTrials } from '../audits/survey-trials'
import { loadJobsToCompare } from '../compare/load-jobs'
import type { Store } from '../store'

/** Two Agents of a comparison. */
export interface PairingRequest {
  job_ids: readonly string[]
  query: ComparisonQuery
  /** `AGENT`, `JOB` or `JOB_ID/AGENT`. It is needed only where the baseline has several candidates. */
  candidate?: string
}

export interface PairSelection extends TrialPairs {
  /** The candidate's. */
  job: { id: string; name: string }
  compares: ComparedAgents
}

function findPairing(jobs: readonly JobToCompare[], { query, candidate }: PairingRequest): Pairing {
  const baseline = findBaseline(jobs, query.baseline ?? null)
  const all = groupByBenchmark(jobs, query.match ?? 'pin').flatMap((group) =>
    pairSides(sidesOf(group), baseline),
  )
  const [only, another] = all.filter(
    ({ candidate: { key, agent, job } }) =>
      !candidate ||
      key === candidate ||
      agent.name === candidate ||
      job.id.startsWith(candidate) ||
      job.id.startsWith(`job_${candidate}`),
  )
  if (only && !another) return only
  if (all.length === 0) {
    const advice = 'If their Tasks were edited, match them by name.'
    throw new TrialbookError('conflict', `This needs two Agents that ran the same Tasks. ${advice}`)
  }
  const choices = all.map(
    ({ candidate: { key, agent, jobLabel } }) => `"${jobLabel === null ? agent.name : key}"`,
  )
  throw new TrialbookError(
    'usage',
    `Name one candidate with --candidate. Choose from: ${choices.join(', ')}.`,
  )
}

/** The pairs of Trials on which to ask which of two Agents is better, in the order that they are drawn. */
export async function selectPairs(store: Store, request: PairingRequest): Promise<PairSelection> {
  const pairing = findPairing(await loadJobsToCompare(store, request.job_ids, request.query), request)
  const { candidate, baseline } = pairing
  const readable = new Set<string>()
  for (const { job, agent } of [candidate, baseline])
    for (const { trial_id } of (await surveyTrials(store.db, job.id, { agent: agent.name })).sendable)
      readable.add(trial_id)
  const found = pairTrials(pairing, request.query.match ?? 'pin', readable)
  if (found.pairs.length === 0)
    throw new TrialbookError('conflict', 'No Task has a finished Trial of its own on both sides.')
  const baseline_job_id = baseline.job.id === candidate.job.id ? null : baseline.job.id
  return {
    ...found,
    pairs: inDrawOrder(found.pairs),
    job: { id: candidate.job.id, name: candidate.job.name },
    compares: { candidate: candidate.agent.name, baseline: baseline.agent.name, baseline_job_id },
  }
}
