import { and, asc, eq, not } from 'drizzle-orm'
import { tasks, trials, verifierResults } from '@/db/schema'
import { compareJobs, type Comparison, type ComparisonQuery } from '@/lib/results/compare/comparison'
import { type JobToCompare, underOneVerifier } from '@/lib/results/compare/side'
import type { ComparedTask, ComparedTrial, JobScores } from '@/lib/results/schemas/comparison'
import { standingOf } from '../jobs/get-job'
import { findJob, type JobRow } from '../jobs/job-row'
import { COUNTED_COLUMNS, recentTotals } from '../jobs/job-totals'
import { listHolds } from '../search'
import type { Store } from '../store'
import { withoutNestedLoops } from '../without-nested-loops'
import { SELECTED_RESULTS } from '../trials/matching-trials'
import { findComparedJobs } from './compared-jobs'
import { listSlices } from './list-slices'

type Slice = Pick<ComparisonQuery, 'tag' | 'verifier'>

function loadTasks({ db }: Store, jobId: string, { tag, verifier }: Slice): Promise<ComparedTask[]> {
  const hasVerifier = verifier ? listHolds(tasks.verifiers, verifier) : undefined
  return db
    .select({ name: tasks.name, tags: tasks.tags, pin: tasks.pin })
    .from(tasks)
    .where(and(eq(tasks.job_id, jobId), tag ? listHolds(tasks.tags, tag) : undefined, hasVerifier))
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

async function loadTrials(store: Store, jobId: string, { verifier }: Slice): Promise<ComparedTrial[]> {
  const { id, attempt, error_code, executions, reason } = trials
  const states = await store.db
    .select({ ...COUNTED_COLUMNS, id, attempt, error_code, executions, reason })
    .from(trials)
    .where(eq(trials.job_id, jobId))
    .orderBy(asc(trials.position))
  if (!verifier) return states
  const { trial_id, status, score, passed } = verifierResults
  const rows = await withoutNestedLoops(store.db, (tx) =>
    tx
      .select({ trial_id, status, score, passed })
      .from(trials)
      .innerJoin(verifierResults, SELECTED_RESULTS)
      .where(and(eq(trials.job_id, jobId), eq(verifierResults.verifier_name, verifier))),
  )
  const results = new Map(rows.map((row) => [row.trial_id, row]))
  return states.map((trial) => underOneVerifier(trial, results.get(trial.id)))
}

/** The Job with the Tasks of the slice, and their Trials as the slice scores them. */
async function loadJobToCompare(store: Store, job: JobRow, slice: Slice): Promise<Omit<JobScores, 'slices'>> {
  const { id, name, tags, created_at, plan } = job
  const { partial } = standingOf(job, (await recentTotals(store, job)).totals)
  const sliced = await loadTasks(store, id, slice)
  const names = new Set(sliced.map((task) => task.name))
  const all = await loadTrials(store, id, slice)
  const trials = all.filter(({ task }) => names.has(task))
  const outside_slice = await loadOutsideSlice(store, id, slice)
  return { id, name, tags, created_at, partial, plan, tasks: sliced, trials, outside_slice }
}

export async function loadJobsToCompare(
  store: Store,
  jobIds: readonly string[],
  slice: Slice,
): Promise<JobToCompare[]> {
  const jobs: JobToCompare[] = []
  for (const job of await findComparedJobs(store, jobIds))
    jobs.push(await loadJobToCompare(store, job, slice))
  return jobs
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
  slice: Pick<ComparisonQuery, 'tag' | 'verifier'>,
): Promise<JobScores> {
  const job = await loadJobToCompare(store, await findJob(store, idOrPrefix), slice)
  return { ...job, slices: await listSlices(store, [job]) }
}
