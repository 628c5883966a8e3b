import { originalOf, type VerifierDefinition } from '@/lib/domain/job/plan'
import { rescoredTrialId } from '@/lib/domain/job/rescore'
import type { VerifierRun } from '@/lib/results/agreement/judge-versions'
import { findJobOrNull, findLinkedJobs, type JobRow } from '../jobs/job-row'
import type { Store } from '../store'
import { loadAutomaticResults } from './load-grades'

/** The rescores that tried other versions of a Job's Verifiers on its graded Trials, oldest first. */
async function findTuningJobs(store: Store, jobId: string): Promise<JobRow[]> {
  return (await findLinkedJobs(store, jobId)).filter(({ plan }) => plan.link?.tuned)
}

function tunedIn({ plan }: JobRow): VerifierDefinition[] {
  return plan.verifiers.filter(({ name }) => plan.link?.tuned?.includes(name))
}

/** Each version of each Verifier that was tuned, the Job's own first. `own` are the Job's results on its graded Trials. */
export async function loadVerifierRuns(
  store: Store,
  job: JobRow,
  own: VerifierRun['results'],
  gradedIds: ReadonlySet<string>,
): Promise<VerifierRun[]> {
  const runs: VerifierRun[] = []
  for (const tuning of await findTuningJobs(store, job.id)) {
    const byCopy = await loadAutomaticResults(store.db, tuning)
    const results = new Map(
      Array.from(gradedIds, (id) => [id, byCopy.get(rescoredTrialId(tuning.id, id)) ?? []]),
    )
    for (const verifier of tunedIn(tuning))
      runs.push({ job_id: tuning.id, created_at: tuning.created_at, verifier, results })
  }
  const first = job.plan.verifiers.filter(({ name }) => runs.some(({ verifier }) => verifier.name === name))
  return [
    ...first.map((verifier) => ({ job_id: job.id, created_at: job.created_at, verifier, results: own })),
    ...runs,
  ]
}

/**
 * The Verifiers that were tuned on the Job's grades. Its original has the same grades, and so has each
 * rescore or reuse of either, so tuning on any of them counts.
 */
export async function findTriedVerifiers(store: Store, jobId: string): Promise<VerifierDefinition[]> {
  const tried: VerifierDefinition[] = []
  const related = new Set([jobId])
  // The loop also visits the ids that it adds.
  for (const id of related) {
    const job = await findJobOrNull(store, id)
    if (job) tried.push(...tunedIn(job))
    const original = job && originalOf(job.plan)
    if (original) related.add(original)
    for (const linked of await findLinkedJobs(store, id)) if (originalOf(linked.plan)) related.add(linked.id)
  }
  return tried
}
