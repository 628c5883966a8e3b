import { and, asc, eq } from 'drizzle-orm'
import { jobs, trials } from '@/db/schema'
import type { TrialPlan } from '@/lib/domain/job/plan'
import { MIN_ID_SEARCH_LENGTH } from '@/lib/viewing/job-query'
import { idStartsWith } from '../find-by-id'
import type { Store } from '../store'
import { IS_NO_SCAN, type JobRow, NEWEST_FIRST } from './job-row'
import { jobMatchesSearch } from './matching-jobs'

const MAX_OF_A_KIND = 8

export interface Destinations {
  jobs: Pick<JobRow, 'id' | 'name' | 'tags' | 'archived' | 'created_at'>[]
  trials: (TrialPlan & { job_name: string })[]
}

async function findTrials({ db, projectId }: Store, typed: string): Promise<Destinations['trials']> {
  if (typed.length < MIN_ID_SEARCH_LENGTH) return []
  const { id, agent, task, attempt } = trials
  return db
    .select({ id, agent, task, attempt, job_name: jobs.name })
    .from(trials)
    .innerJoin(jobs, eq(jobs.id, trials.job_id))
    .where(and(idStartsWith(id, 'Trial', typed), eq(jobs.project_id, projectId), IS_NO_SCAN))
    .orderBy(asc(id))
    .limit(MAX_OF_A_KIND)
}

/** The newest Jobs that match, archived ones last, and the Trials whose id starts with the text. */
export async function findDestinations(store: Store, search: string): Promise<Destinations> {
  const { id, name, tags, archived, created_at } = jobs
  return {
    jobs: await store.db
      .select({ id, name, tags, archived, created_at })
      .from(jobs)
      .where(and(eq(jobs.project_id, store.projectId), IS_NO_SCAN, jobMatchesSearch(search)))
      .orderBy(asc(archived), ...NEWEST_FIRST)
      .limit(MAX_OF_A_KIND),
    trials: await findTrials(store, search.trim()),
  }
}
