import { and, eq, type SQL, sql } from 'drizzle-orm'
import { jobs, reviews, trials, verifierResults } from '@/db/schema'
import type { Store } from '../store'

/** One Trial under one human Verifier. */
export interface ReviewSlot {
  trial_id: string
  verifier_name: string
}

/** A subquery with a row for each human Verifier that a Trial still waits on, archived Jobs aside. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- drizzle derives it from the query
export function openReviews({ db, projectId }: Store) {
  return db
    .select({
      job_id: trials.job_id,
      job_created_at: jobs.created_at,
      trial_id: verifierResults.trial_id,
      verifier_name: verifierResults.verifier_name,
    })
    .from(trials)
    .innerJoin(jobs, eq(jobs.id, trials.job_id))
    .innerJoin(
      verifierResults,
      and(
        eq(verifierResults.trial_id, trials.id),
        eq(verifierResults.execution_id, sql`${trials.executions} - 1`),
      ),
    )
    .where(
      and(
        eq(jobs.project_id, projectId),
        eq(jobs.archived, false),
        eq(trials.status, 'awaiting_review'),
        eq(verifierResults.status, 'awaiting_review'),
      ),
    )
    .as('open_reviews')
}

/** Leaves out what the reviewer has graded, where a Verifier asks for several people. */
export function isOpenTo(open: ReturnType<typeof openReviews>, reviewer: string | null): SQL {
  if (reviewer === null) return sql`true`
  const graded = and(
    eq(reviews.trial_id, open.trial_id),
    eq(reviews.verifier_name, open.verifier_name),
    eq(reviews.reviewer, reviewer),
  )
  return sql`not exists (select from ${reviews} where ${graded})`
}
