import { and, asc, eq, inArray, not } from 'drizzle-orm'
import { tasks, trials, verifierResults } from '@/db/schema'
import { refuseScan } from '@/lib/domain/job/plan'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { makeComparable } from '@/lib/results/compare/comparable'
import { compareJobs, type Comparison, type ComparisonQuery } from '@/lib/results/compare/comparison'
import type { JobToCompare } from '@/lib/results/compare/side'
import { pinWithout, underVerifiers } from '@/lib/results/compare/under-verifiers'
import { groupBy } from '@/lib/results/group'
import type { ComparedTask, ComparedTrial, JobScores, ScoresRequest } from '@/lib/results/schemas/comparison'
import { getCorrectedScores } from '../agreement/get-corrected-scores'
import { standingOf } from '../jobs/get-job'
import { findJob, type JobRow } from '../jobs/job-row'
import { COUNTED_COLUMNS, recentTotals } from '../jobs/job-totals'
import { loadPickSets } from '../preferences/load-pick-sets'
import { listHolds } from '../search'
import type { Store } from '../store'
import { withoutNestedLoops } from '../without-nested-loops'
import { SELECTED_RESULTS } from '../trials/matching-trials'
import { findComparedJobs } from './compared-jobs'
import { loadInstructions, loadOwnData } from './instructions'
import { listSlices } from './list-slices'

type Slice = Pick<ScoresRequest, 'tag' | 'verifier'>

async function loadTasks(store: Store, job: JobRow, request: ScoresRequest): Promise<ComparedTask[]> {
  const { tag, verifier, own_data, without = [] } = request
  const hasVerifier = verifier ? listHolds(tasks.verifiers, verifier) : undefined
  const rows = await store.db
    .select({ name: tasks.name, tags: tasks.tags, pin: tasks.pin, verifiers: tasks.verifiers })
    .from(tasks)
    .where(and(eq(tasks.job_id, job.id), tag ? listHolds(tasks.tags, tag) : undefined, hasVerifier))
  const hashes = new Map(job.plan.verifiers.map(({ name, content_hash }) => [name, content_hash]))
  const ownData = own_data ? await loadOwnData(store, job) : null
  return rows.map(({ name, tags, pin, verifiers }) => ({
    name,
    tags,
    pin: pinWithout(
      pin,
      verifiers.map((each) => hashes.get(each) ?? null),
      without,
    ),
    ...(ownData && { own_data: ownData.get(pin.data) ?? null }),
  }))
}

async function loadOutsideSlice(
  { db }: Store,
  jobId: string,
  { tag, verifier }: Slice,
): Promise<JobScores['outside_slice']> {
  async function lacking(
    list: typeof tasks.tags | typeof tasks.verifiers,
    wanted: Slice['tag'],
  ): Promise<string[]> {
    if (!wanted) return []
    const condition = and(eq(tasks.job_id, jobId), not(listHolds(list, wanted)))
    return (await db.select({ name: tasks.name }).from(tasks).where(condition)).map(({ name }) => name)
  }
  return {
    untagged: await lacking(tasks.tags, tag),
    without_verifier: await lacking(tasks.verifiers, verifier),
  }
}

/** The names of the Verifiers that are to score the Trials. Null where all of them do. */
function chooseVerifiers({ plan }: JobRow, { verifier, without = [] }: ScoresRequest): string[] | null {
  if (verifier) return [verifier]
  const kept = plan.verifiers.filter(({ content_hash }) => !without.includes(content_hash ?? ''))
  return kept.length < plan.verifiers.length ? kept.map(({ name }) => name) : null
}

async function loadTrials(store: Store, job: JobRow, request: ScoresRequest): Promise<ComparedTrial[]> {
  const { id, attempt, error_code, executions, superseded, reason, carried_from } = trials
  const states = await store.db
    .select({ ...COUNTED_COLUMNS, id, attempt, error_code, executions, superseded, reason, carried_from })
    .from(trials)
    .where(eq(trials.job_id, job.id))
    .orderBy(asc(trials.position))
  const names = chooseVerifiers(job, request)
  if (!names) return states
  const { trial_id, position, result, verifier_name } = verifierResults
  const rows = await withoutNestedLoops(store.db, (tx) =>
    tx
      .select({ trial_id, result })
      .from(trials)
      .innerJoin(verifierResults, SELECTED_RESULTS)
      .where(and(eq(trials.job_id, job.id), inArray(verifier_name, names)))
      .orderBy(asc(position)),
  )
  const byTrial = groupBy(rows, (row) => row.trial_id)
  // A Verifier that is asked for alone is the whole score, whatever its weight.
  const resultOf = (row: (typeof rows)[number]): VerifierResult =>
    request.verifier ? { ...row.result, weight: 1 } : row.result
  return states.map((trial) => underVerifiers(trial, byTrial.get(trial.id)?.map(resultOf) ?? []))
}

/** The Job with the Tasks of the slice, and their Trials as the slice scores them. */
async function loadJobToCompare(
  store: Store,
  job: JobRow,
  request: ScoresRequest,
): Promise<Omit<JobScores, 'slices'>> {
  const { id, name, tags, created_at, plan } = job
  refuseScan(plan)
  const { partial } = standingOf(store, job, (await recentTotals(store, job)).totals)
  const sliced = await loadTasks(store, job, request)
  const names = new Set(sliced.map((task) => task.name))
  const all = await loadTrials(store, job, request)
  const trials = all.filter(({ task }) => names.has(task))
  const outside_slice = await loadOutsideSlice(store, id, request)
  const instructions = await loadInstructions(store, job)
  const graded = {
    pick_sets: await loadPickSets(store, job),
    corrected: await getCorrectedScores(store, job),
  }
  return {
    id,
    name,
    tags,
    created_at,
    partial,
    plan,
    instructions,
    tasks: sliced,
    trials,
    outside_slice,
    ...graded,
  }
}

export async function loadJobsToCompare(
  store: Store,
  jobIds: readonly string[],
  query: ComparisonQuery,
): Promise<JobToCompare[]> {
  const jobs: JobToCompare[] = []
  for (const job of await findComparedJobs(store, jobIds))
    jobs.push(await loadJobToCompare(store, job, query))
  return makeComparable(jobs, query, async ({ id }, request) =>
    loadJobToCompare(store, await findJob(store, id), request),
  )
}

export async function getComparison(
  store: Store,
  jobIds: readonly string[],
  query: ComparisonQuery = {},
): Promise<Comparison> {
  return compareJobs(await loadJobsToCompare(store, jobIds, query), query)
}

export async function getJobScores(
  store: Store,
  idOrPrefix: string,
  request: ScoresRequest,
): Promise<JobScores> {
  const job = await loadJobToCompare(store, await findJob(store, idOrPrefix), request)
  return { ...job, slices: await listSlices(store, [job]) }
}
