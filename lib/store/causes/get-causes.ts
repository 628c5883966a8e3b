import { and, asc, eq, isNotNull, sql } from 'drizzle-orm'
import { trials, verifierResults } from '@/db/schema'
import { spellAsKnown } from '@/lib/domain/annotations/text'
import type { TrialFilter } from '@/lib/domain/trial/filter'
import { summarizeCauses } from '@/lib/results/causes/causes'
import type { JudgedTrial } from '@/lib/results/causes/failures'
import { groupBy } from '@/lib/results/group'
import type { JobCauses } from '@/lib/results/causes/cause'
import { cachedForJob } from '../jobs/job-cache'
import { findEvaluation } from '../jobs/job-row'
import { updateTaskTexts } from '../jobs/update-task-texts'
import { loadLabelNames } from '../annotations/label-names'
import type { Store } from '../store'
import { isOfJob, type ResolvedFilter, SELECTED_RESULTS } from '../trials/matching-trials'
import { withoutNestedLoops } from '../without-nested-loops'

/** Those that have a verdict, in the order planned. */
export async function loadJudgedTrials({ db }: Store, jobId: string): Promise<JudgedTrial[]> {
  const { id, agent, task, verdict, outcome, score, error_code, stop_reason } = trials
  const reason = sql<string | null>`case when ${trials.verdict} <> 'passed' then ${trials.reason} end`
  const rows = await withoutNestedLoops(db, (tx) =>
    tx
      .select({
        id,
        agent,
        task,
        verdict,
        outcome,
        score,
        reason,
        error_code,
        stop_reason,
        result: verifierResults.result,
      })
      .from(trials)
      .leftJoin(verifierResults, and(SELECTED_RESULTS, eq(verifierResults.passed, false)))
      .where(and(isOfJob(trials.job_id, jobId), isNotNull(trials.verdict)))
      .orderBy(asc(trials.position), asc(verifierResults.position)),
  )
  return Array.from(groupBy(rows, (row) => row.id).values(), (own) => {
    const { result, ...trial } = own[0]!
    return Object.assign(trial, { results: own.flatMap((row) => row.result ?? []) })
  })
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
