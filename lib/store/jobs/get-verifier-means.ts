import { asc } from 'drizzle-orm'
import { tasks, trials } from '@/db/schema'
import { groupBy } from '@/lib/results/group'
import {
  groupTrials,
  meansOfVerifiers,
  type VerifiedTrial,
  type VerifierMeans,
} from '@/lib/results/verifier-means'
import { rangeOfScores } from '@/lib/stats/interval'
import type { Store } from '../store'
import { loadSharedResults } from '../trials/load-shared-results'
import { isOfJob } from '../trials/matching-trials'
import { cachedForJob } from './job-cache'
import { findJob, type JobRow } from './job-row'

async function countMeans({ db }: Store, { id: jobId, plan }: JobRow): Promise<VerifierMeans[]> {
  const { position, agent, task, outcome } = trials
  // The Trials are grouped here while the database reads their results.
  const [{ grouped, byPosition }, plans, shared] = await Promise.all([
    db
      .select({ position, agent, task, outcome })
      .from(trials)
      .where(isOfJob(trials.job_id, jobId))
      .orderBy(asc(position))
      .then((rows) => {
        const byPosition = new Map<number, VerifiedTrial>(
          rows.map(({ position, agent, task, outcome }) => [
            position,
            { agent, task, outcome, results: new Array<undefined>(plan.verifiers.length) },
          ]),
        )
        return { grouped: groupTrials([...byPosition.values()]), byPosition }
      }),
    db
      .select({ name: tasks.name, verifiers: tasks.verifiers })
      .from(tasks)
      .where(isOfJob(tasks.job_id, jobId))
      .orderBy(asc(tasks.position)),
    loadSharedResults(db, jobId, ['verifier_name', 'status', 'score', 'passed']),
  ])
  const results = groupBy(shared, (each) => each.shared.verifier_name)
  const names = [...new Set([...plans.flatMap(({ verifiers }) => verifiers), ...results.keys()])]
  for (const [place, name] of names.entries())
    for (const { shared, positions } of results.get(name) ?? [])
      for (const each of positions) {
        const trial = byPosition.get(each)
        if (trial) trial.results[place] = shared
      }
  const planned = new Map(
    plans.map(({ name, verifiers }) => [name, names.map((each) => verifiers.includes(each))]),
  )
  const means = meansOfVerifiers(names, grouped, planned)
  return names.flatMap((name, place) => {
    const scores = (results.get(name) ?? []).flatMap(({ shared }) => shared.score ?? [])
    const agents = means[place]!
    return agents.length > 0 ? { name, score_range: rangeOfScores(scores), agents } : []
  })
}

export async function getVerifierMeans(store: Store, jobId: string): Promise<VerifierMeans[]> {
  const job = await findJob(store, jobId)
  return cachedForJob(store, job, { name: 'verifier means', make: () => countMeans(store, job) })
}
