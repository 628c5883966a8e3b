import { asc, eq } from 'drizzle-orm'
import { tasks, trials, verifierResults } from '@/db/schema'
import { groupBy } from '@/lib/results/group'
import { meanByVerifier, type VerifierMeans } from '@/lib/results/verifier-means'
import type { Store } from '../store'
import { SELECTED_RESULTS } from '../trials/matching-trials'
import { findJob } from './job-row'

export async function getVerifierMeans(store: Store, jobId: string): Promise<VerifierMeans[]> {
  const { db } = store
  const job = await findJob(store, jobId)
  const ofJob = eq(trials.job_id, job.id)
  const plans = await db
    .select({ name: tasks.name, plan: tasks.plan })
    .from(tasks)
    .where(eq(tasks.job_id, job.id))
  const planned = new Map(plans.map(({ name, plan }) => [name, plan.verifiers]))
  const states = await db
    .select({ id: trials.id, agent: trials.agent, task: trials.task, outcome: trials.outcome })
    .from(trials)
    .where(ofJob)
    .orderBy(asc(trials.position))
  const { trial_id, verifier_name, status, score, passed } = verifierResults
  const results = await db
    .select({ trial_id, verifier_name, status, score, passed })
    .from(trials)
    .innerJoin(verifierResults, SELECTED_RESULTS)
    .where(ofJob)
  const byTrial = groupBy(results, (result) => result.trial_id)
  return meanByVerifier(
    states.flatMap((trial) => {
      const given = new Map(byTrial.get(trial.id)?.map((result) => [result.verifier_name, result]))
      const names = new Set([...(planned.get(trial.task) ?? []), ...given.keys()])
      return [...names].map((verifier) => ({ ...trial, verifier, result: given.get(verifier) ?? null }))
    }),
  )
}
