import { asc } from 'drizzle-orm'
import { tasks, trials } from '@/db/schema'
import { groupBy } from '@/lib/results/group'
import {
  type CountedResult,
  groupTrials,
  meansOfVerifier,
  type VerifierMeans,
} from '@/lib/results/verifier-means'
import type { Store } from '../store'
import { loadSharedResults } from '../trials/load-shared-results'
import { isOfJob } from '../trials/matching-trials'
import { cachedForJob } from './job-cache'
import { findJob } from './job-row'

async function countMeans({ db }: Store, jobId: string): Promise<VerifierMeans[]> {
  const { position, agent, task, outcome } = trials
  // The Trials are grouped here while the database reads their results.
  const [{ agents, indexes }, plans, shared] = await Promise.all([
    db
      .select({ position, agent, task, outcome })
      .from(trials)
      .where(isOfJob(trials.job_id, jobId))
      .orderBy(asc(position))
      .then((rows) => ({
        agents: groupTrials(rows.map((row, index) => Object.assign(row, { index }))),
        indexes: new Map(rows.map((row, index) => [row.position, index])),
      })),
    db
      .select({ name: tasks.name, verifiers: tasks.verifiers })
      .from(tasks)
      .where(isOfJob(tasks.job_id, jobId))
      .orderBy(asc(tasks.position)),
    loadSharedResults(db, jobId, ['verifier_name', 'status', 'score', 'passed']),
  ])
  const planned = new Map(plans.map(({ name, verifiers }) => [name, new Set(verifiers)]))
  const results = groupBy(shared, (each) => each.shared.verifier_name)
  const names = new Set([...plans.flatMap(({ verifiers }) => verifiers), ...results.keys()])
  return [...names].flatMap((name) => {
    const resultAt = new Array<CountedResult | null>(indexes.size).fill(null)
    for (const { shared, positions } of results.get(name) ?? [])
      for (const each of positions) resultAt[indexes.get(each) ?? indexes.size] = shared
    const means = meansOfVerifier(name, agents, {
      resultOf: ({ index }) => resultAt[index]!,
      isPlannedFor: (task) => planned.get(task)?.has(name) ?? false,
    })
    return means.agents.length > 0 ? means : []
  })
}

export async function getVerifierMeans(store: Store, jobId: string): Promise<VerifierMeans[]> {
  const job = await findJob(store, jobId)
  return cachedForJob(store, job, { name: 'verifier means', make: () => countMeans(store, job.id) })
}
