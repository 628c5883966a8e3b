import { and, asc, eq, isNotNull, sql } from 'drizzle-orm'
import { trials, verifierResults } from '@/db/schema'
import { spellAsKnown } from '@/lib/domain/annotations/text'
import type { TrialFilter } from '@/lib/domain/trial/filter'
import { summarizeCauses } from '@/lib/results/causes/causes'
import type { JudgedTrial } from '@/lib/results/causes/failures'
import type { JobCauses } from '@/lib/results/causes/cause'
import { cachedForJob } from '../jobs/job-cache'
import { findEvaluation } from '../jobs/job-row'
import { updateTaskTexts } from '../jobs/update-task-texts'
import { loadLabelNames } from '../annotations/label-names'
import type { Store } from '../store'
import { loadSharedResults } from '../trials/load-shared-results'
import { isOfJob, type ResolvedFilter } from '../trials/matching-trials'

/** Those that have a verdict, in the order planned. */
export async function loadJudgedTrials({ db }: Store, jobId: string): Promise<JudgedTrial[]> {
  const { position, id, agent, task, verdict, outcome, score, error_code, stop_reason } = trials
  const reason = sql<string | null>`case when ${trials.verdict} <> 'passed' then ${trials.reason} end`
  // The Trials are made here while the database reads their results.
  const [judged, failed] = await Promise.all([
    db
      .select({ position, id, agent, task, verdict, outcome, score, reason, error_code, stop_reason })
      .from(trials)
      .where(and(isOfJob(trials.job_id, jobId), isNotNull(verdict)))
      .orderBy(asc(position))
      .then(
        (rows) =>
          new Map<number, JudgedTrial>(
            rows.map(({ position, ...trial }) => [position, Object.assign(trial, { results: [] })]),
          ),
      ),
    loadSharedResults(db, jobId, ['result'], eq(verifierResults.passed, false)),
  ])
  for (const { shared, positions } of failed)
    for (const each of positions) judged.get(each)?.results.push(shared.result)
  return [...judged.values()]
}

/** The few ways in which a Job's Trials failed. */
export async function getCauses(store: Store, jobId: string): Promise<JobCauses> {
  const job = await findEvaluation(store, jobId)
  const make = async (): Promise<JobCauses> =>
    summarizeCauses({ id: job.id, verifiers: job.plan.verifiers }, await loadJudgedTrials(store, job.id))
  return cachedForJob(store, job, { name: 'causes', make })
}

/** Readies a filter for a query. A cause is found by reading all of a Job, so a query is given its Trials' ids. */
export async function resolveFilter(
  store: Store,
  jobId: string,
  { cause, ...filter }: TrialFilter & { trial_ids?: string[] },
): Promise<ResolvedFilter> {
  if (filter.q) await updateTaskTexts(store, jobId)
  // A name of only spaces matches no Trial, where an empty one would match all.
  filter.label &&= spellAsKnown(filter.label, await loadLabelNames(store, jobId)) || filter.label
  if (!cause) return filter
  const { causes } = await getCauses(store, jobId)
  return { ...filter, trial_ids: causes.find(({ id }) => id === cause)?.trial_ids ?? [] }
}
