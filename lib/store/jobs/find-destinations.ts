import { and, asc, eq } from 'drizzle-orm'
import { jobs, trials } from '@/db/schema'
import { matchesSearch, MIN_ID_SEARCH_LENGTH } from '@/lib/domain/job-query'
import type { TrialPlan } from '@/lib/domain/plan'
import { idStartsWith } from '../find-by-id'
import type { Store } from '../store'
import { type JobEntry, listJobEntries } from './list-jobs'

const MAX_OF_A_KIND = 8

export interface Destinations {
  jobs: Omit<JobEntry, 'plan'>[]
  trials: (TrialPlan & { job_name: string })[]
}

async function findTrials({ db, projectId }: Store, typed: string): Promise<Destinations['trials']> {
  if (typed.length < MIN_ID_SEARCH_LENGTH) return []
  const { id, agent, task, attempt } = trials
  return db
    .select({ id, agent, task, attempt, job_name: jobs.name })
    .from(trials)
    .innerJoin(jobs, eq(jobs.id, trials.job_id))
    .where(and(idStartsWith(id, 'Trial', typed), eq(jobs.project_id, projectId)))
    .orderBy(asc(id))
    .limit(MAX_OF_A_KIND)
}

/** The newest Jobs that match, archived ones last, and the Trials whose id starts with the text. */
export async function findDestinations(store: Store, search: string): Promise<Destinations> {
  const matches = (await listJobEntries(store))
    .filter((job) => matchesSearch(job, search))
    .sort((a, b) => Number(a.archived) - Number(b.archived))
  return {
    jobs: matches.slice(0, MAX_OF_A_KIND).map(({ plan, ...job }) => job),
    trials: await findTrials(store, search.trim()),
  }
}
