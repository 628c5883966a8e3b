import { and, asc, count, eq, inArray, sql } from 'drizzle-orm'
import { jobs, trials, verifierResults } from '@/db/schema'
import { labelJob } from '@/lib/results/comparison'
import type { Store } from '../store'
import { countAwaitingReview } from './count-awaiting-review'
import { isOpenTo, openReviews } from './open-reviews'

/** The Trials of one Job under one human Verifier. */
export interface ReviewGroup {
  job: { id: string; label: string; created_at: string }
  verifier_name: string
  criteria: string[]
  awaiting: number
  /** Trials that have every review they need. */
  graded: number
  /** Null when all that still waits has this reviewer's grade, and needs someone else's. */
  next_trial_id: string | null
}

export interface ReviewQueue {
  /** A Trial that waits on two Verifiers is in two groups, and counts once here. */
  trials: number
  groups: ReviewGroup[]
}

function countGraded({ db }: Store, jobId: string, verifierName: string): Promise<number> {
  const ofJob = db.select({ id: trials.id }).from(trials).where(eq(trials.job_id, jobId))
  return db.$count(
    verifierResults,
    and(
      inArray(verifierResults.trial_id, ofJob),
      eq(verifierResults.verifier_name, verifierName),
      eq(verifierResults.status, 'succeeded'),
    ),
  )
}

/** What awaits review, by Job and Verifier, in the order that it is handed out. */
export async function getReviewQueue(store: Store, reviewer: string | null): Promise<ReviewQueue> {
  const open = openReviews(store)
  const rows = await store.db
    .select({
      job: { id: jobs.id, name: jobs.name, created_at: jobs.created_at, plan: jobs.plan },
      verifier_name: open.verifier_name,
      awaiting: count(),
      next_trial_id: sql<string | null>`min(${open.trial_id}) filter (where ${isOpenTo(open, reviewer)})`,
    })
    .from(open)
    .innerJoin(jobs, eq(jobs.id, open.job_id))
    .groupBy(jobs.id, open.verifier_name)
    .orderBy(asc(jobs.created_at), asc(jobs.id), asc(open.verifier_name))

  const shown = rows.map(({ job }) => job)
  const groups: ReviewGroup[] = []
  for (const { job, ...group } of rows) {
    const verifier = job.plan.verifiers.find(({ name }) => name === group.verifier_name)
    groups.push({
      ...group,
      job: { id: job.id, label: labelJob(job, shown), created_at: job.created_at },
      criteria: verifier?.criteria.map(({ name }) => name) ?? [],
      graded: await countGraded(store, job.id, group.verifier_name),
    })
  }
  return { trials: await countAwaitingReview(store), groups }
}
