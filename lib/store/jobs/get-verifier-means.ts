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

async function countMeans(store: Store, jobId: string): Promise<VerifierMeans[]> {
  const { position, agent, task, outcome } = trials
  const rows = await store.db
    .select({ position, agent, task, outcome })
    .from(trials)
    .where(isOfJob(trials.job_id, jobId))
    .orderBy(asc(position))
  const plans = await store.db
    .select({ name: tasks.name, verifiers: tasks.verifiers })
    .from(tasks)
    .where(isOfJob(tasks.job_id, jobId))
    .orderBy(asc(tasks.position))
  const planned = new Map(plans.map(({ name, verifiers }) => [name, new Set(verifiers)]))
  const results = groupBy(
    await loadSharedResults(store.db, jobId, ['verifier_name', 'status', 'score', 'passed']),
    ({ shared }) => shared.verifier_name,
  )
  const agents = groupTrials(rows)
  const names = new Set([...plans.flatMap(({ verifiers }) => verifiers), ...results.keys()])
  return [...names].flatMap((name) => {
    const resultAt = new Map<number, CountedResult>()
    for (const { shared, positions } of results.get(name) ?? [])
      for (const each of positions) resultAt.set(each, shared)
    const means = meansOfVerifier(name, agents, {
      resultOf: ({ position }) => resultAt.get(position) ?? null,
      isPlannedFor: (task) => planned.get(task)?.has(name) ?? false,
    })
    return means.agents.length > 0 ? means : []
  })
}

export async function getVerifierMeans(store: Store, jobId: string): Promise<VerifierMeans[]> {
  const job = await findJob(store, jobId)
  return cachedForJob(store, job, { name: 'verifier means', make: () => countMeans(store, job.id) })
}
