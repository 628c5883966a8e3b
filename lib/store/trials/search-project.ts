import { and, asc, between, eq, gt } from 'drizzle-orm'
import { jobs, trials } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { searchedText } from '@/lib/domain/trial/filter'
import type { SearchedJob, SearchReport } from '@/lib/results/schemas/search'
import { inPages } from '../in-pages'
import { findJobOrNull, IS_NO_SCAN, isJobInterrupted, NEWEST_FIRST } from '../jobs/job-row'
import { updateTaskTexts } from '../jobs/update-task-texts'
import type { Store } from '../store'
import { loadListedTrials } from './list-trials'
import { isOfJob, matchingTrials } from './matching-trials'

const TIME_LIMIT_MS = 5_000
const MAX_JOBS_FOUND = 20
const TRIALS_SHOWN = 3
/** Each statement is short, so that other readers are served between them. */
const TRIALS_AT_ONCE = 250

interface JobSearch {
  found: string[]
  searched: number
  trial_count: number
}

/** Takes at least one step, so that every search gets further. */
async function searchJob(store: Store, jobId: string, q: string, deadline: number): Promise<JobSearch> {
  const { db } = store
  await updateTaskTexts(store, jobId)
  const pages = inPages((after) =>
    db
      .select({ position: trials.position })
      .from(trials)
      .where(and(isOfJob(trials.job_id, jobId), gt(trials.position, after)))
      .orderBy(asc(trials.position))
      .limit(TRIALS_AT_ONCE),
  )
  const found: string[] = []
  let searched = 0
  for await (const page of pages) {
    if (searched > 0 && performance.now() >= deadline)
      return { found, searched, trial_count: await db.$count(trials, eq(trials.job_id, jobId)) }
    const rows = await db
      .select({ id: trials.id })
      .from(trials)
      .where(
        and(between(trials.position, page[0]!.position, page.at(-1)!.position), matchingTrials(jobId, { q })),
      )
      .orderBy(asc(trials.position))
    found.push(...rows.map(({ id }) => id))
    searched += page.length
  }
  return { found, searched, trial_count: searched }
}

/** Null for a Job that was deleted meanwhile. */
async function reportSearch(
  store: Store,
  jobId: string,
  q: string,
  { found, ...counts }: JobSearch,
): Promise<SearchedJob | null> {
  const job = await findJobOrNull(store, jobId)
  if (!job) return null
  const shown = await loadListedTrials(store, found.slice(0, TRIALS_SHOWN), { q })
  return {
    id: job.id,
    name: job.name,
    created_at: job.created_at,
    archived: job.archived,
    interrupted: isJobInterrupted(store, job),
    ...counts,
    matching: found.length,
    trials: shown.map(({ id, agent, task, attempt, status, verdict, error_code, executions, match }) => {
      const simulated = job.plan.agents.some((each) => each.name === agent && each.simulated)
      return {
        id,
        agent,
        simulated,
        task,
        attempt,
        status,
        verdict,
        error_code,
        execution_count: executions,
        match,
      }
    }),
  }
}

/** Applies the Trial filter `q` to each Job, newest first, until time runs out or enough Jobs match. */
export async function searchProject(
  store: Store,
  { skip = 0, ...filter }: { q: string; skip?: number },
  timeLimitMs = TIME_LIMIT_MS,
): Promise<SearchReport> {
  const q = searchedText(filter)
  if (q === null) throw new TrialbookError('usage', 'Give some text to search for.')
  const deadline = performance.now() + timeLimitMs
  const all = await store.db
    .select({ id: jobs.id })
    .from(jobs)
    .where(and(eq(jobs.project_id, store.projectId), IS_NO_SCAN))
    .orderBy(...NEWEST_FIRST)
  const found: SearchedJob[] = []
  let searched = 0
  for (const { id } of all.slice(skip)) {
    const search = await searchJob(store, id, q, deadline)
    const isWorthTelling = search.found.length > 0 || search.searched < search.trial_count
    const job = isWorthTelling && (await reportSearch(store, id, q, search))
    if (job) found.push(job)
    searched++
    if (found.length === MAX_JOBS_FOUND || performance.now() >= deadline) break
  }
  const complete = searched === all.length && found.every((job) => job.searched === job.trial_count)
  return { jobs: found, complete, job_count: all.length, skipped: Math.min(skip, all.length), searched }
}
