import { and, asc, eq, isNull, type SQL, sql } from 'drizzle-orm'
import { auditResults, events, jobs, reviews, trials, verifierResults } from '@/db/schema'
import { reviewerKey } from '@/lib/domain/reviews/reviewer'
import type { Store } from '../store'
import { isOfSlot } from './slot-state'

export interface ReviewScope {
  job_id?: string
  verifier_name?: string
}

/** A subquery with a row for each human Verifier or audit that a Trial still waits on, archived Jobs aside. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- drizzle derives it from the query
export function openReviews({ db, projectId }: Store, { job_id, verifier_name }: ReviewScope = {}) {
  const isAwaitedIn = (table: typeof verifierResults | typeof auditResults): SQL | undefined =>
    and(
      eq(jobs.project_id, projectId),
      job_id === undefined ? eq(jobs.archived, false) : eq(jobs.id, job_id),
      verifier_name === undefined ? undefined : eq(table.verifier_name, verifier_name),
      eq(table.status, 'awaiting_review'),
    )
  const ended = and(eq(events.trial_id, trials.id), eq(events.type, 'awaiting_review'))
  const endedAt = sql`(select min(${events.timestamp}) from ${events} where ${ended})`
  const pinned = db
    .select({
      job_id: trials.job_id,
      trial_id: verifierResults.trial_id,
      verifier_name: verifierResults.verifier_name,
      since: sql`coalesce(${endedAt}, ${jobs.created_at})`.as('since'),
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
    .where(and(eq(trials.status, 'awaiting_review'), isAwaitedIn(verifierResults)))
  const audited = db
    .select({
      job_id: auditResults.job_id,
      trial_id: auditResults.trial_id,
      verifier_name: auditResults.verifier_name,
      since: sql`${auditResults.requested_at}`.as('since'),
    })
    .from(auditResults)
    .innerJoin(jobs, eq(jobs.id, auditResults.job_id))
    .where(isAwaitedIn(auditResults))
  return pinned.unionAll(audited).as('open_reviews')
}

type OpenReviews = ReturnType<typeof openReviews>

/** Leaves out what the reviewer has graded, where a Verifier asks for several people. */
export function isOpenTo(open: OpenReviews, reviewer: string | null): SQL {
  if (reviewer === null) return sql`true`
  const graded = and(isOfSlot(reviews, open), eq(reviews.reviewer, reviewerKey(reviewer)))
  return sql`not exists (select from ${reviews} where ${graded})`
}

/** A correction takes the place of a review, so those that stand are as many as those that correct nothing. */
export function countStanding(open: OpenReviews): SQL<number> {
  const first = and(isOfSlot(reviews, open), isNull(reviews.corrects))
  return sql`(select count(*) from ${reviews} where ${first})`.mapWith(Number)
}

/** One rubric at a time, and within it by a hash. Jobs are mixed, since a Job may be all one Agent's. */
export function blindOrder(open: OpenReviews): SQL[] {
  return [asc(open.verifier_name), sql`sha256(convert_to(${open.trial_id}, 'UTF8'))`]
}
