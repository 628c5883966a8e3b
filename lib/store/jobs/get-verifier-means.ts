import { asc } from 'drizzle-orm'
import { tasks, trials, verifierResults } from '@/db/schema'
import { groupBy } from '@/lib/results/group'
import { meanByVerifier, type VerifiedTrial, type VerifierMeans } from '@/lib/results/verifier-means'
import type { Store } from '../store'
import { withoutNestedLoops } from '../without-nested-loops'
import { isOfJob, SELECTED_RESULTS, TASK_OF_TRIAL } from '../trials/matching-trials'
import { cachedForJob } from './job-cache'
import { findJob } from './job-row'

async function loadVerifiedTrials({ db }: Store, jobId: string): Promise<VerifiedTrial[]> {
  const { position, agent, task, outcome } = trials
  const { verifier_name, status, score, passed } = verifierResults
  const rows = await withoutNestedLoops(db, (tx) =>
    tx
      .select({
        position,
        agent,
        task,
        outcome,
        planned: tasks.verifiers,
        verifier_name,
        status,
        score,
        passed,
      })
      .from(trials)
      .leftJoin(tasks, TASK_OF_TRIAL)
      .leftJoin(verifierResults, SELECTED_RESULTS)
      .where(isOfJob(trials.job_id, jobId))
      .orderBy(asc(position)),
  )
  const verified: VerifiedTrial[] = []
  for (const results of groupBy(rows, (row) => row.position).values()) {
    const { agent, task, outcome, planned } = results[0]!
    for (const verifier of new Set([
      ...(planned ?? []),
      ...results.flatMap((row) => row.verifier_name ?? []),
    ])) {
      const {
        status = null,
        score = null,
        passed = null,
      } = results.findLast((row) => row.verifier_name === verifier) ?? {}
      verified.push({ agent, task, outcome, verifier, result: status && { status, score, passed } })
    }
  }
  return verified
}

export async function getVerifierMeans(store: Store, jobId: string): Promise<VerifierMeans[]> {
  const job = await findJob(store, jobId)
  return cachedForJob(store, job, {
    name: 'verifier means',
    make: async () => meanByVerifier(await loadVerifiedTrials(store, job.id)),
  })
}
