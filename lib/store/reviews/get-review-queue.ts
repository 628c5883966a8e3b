import { and, asc, count, eq, inArray, sql } from 'drizzle-orm'
import { auditResults, jobs, trials, verifierResults } from '@/db/schema'
import { reviewsRequired } from '@/lib/domain/reviews/review'
import { reviewerKey } from '@/lib/domain/reviews/reviewer'
import { labelJob } from '@/lib/results/job-label'
import type { Store } from '../store'
import { loadClaims } from './claim-rows'
import { countAwaitingReview } from './count-awaiting-review'
import { findHumanVerifier } from './human-verifiers'
import { isOpenTo, openReviews } from './open-reviews'

/** The Trials of one Job under one human Verifier or audit. */
export interface ReviewGroup {
  job: { id: string; label: string }
  verifier_name: string
  is_audit: boolean
  criteria: string[]
  reviews_required: number
  awaiting: number
  /** Trials that have every review they need. */
  graded: number
  /** Those awaiting that this reviewer has not graded. */
  open_to_reviewer: number
  /** Since when the oldest has waited. */
  waiting_since: string
  /** Who has Trials open, and how many. */
  holders: { reviewer: string; trials: number }[]
}

export interface ReviewQueue {
  /** A Trial that waits on two Verifiers is in two groups, and counts once here. */
  trials: number
  groups: ReviewGroup[]
}

type GroupKey = Pick<ReviewGroup, 'verifier_name'> & { job_id: string }

/** In every Job that has a result under one of the names. A subquery, unlike a join, has only one plan. */
function countGraded(
  { db }: Store,
  table: typeof auditResults | typeof verifierResults,
  names: string[],
): Promise<(GroupKey & { graded: number })[]> {
  const jobOfTrial = db.select({ id: trials.job_id }).from(trials).where(eq(trials.id, table.trial_id))
  return db
    .select({ job_id: sql<string>`${jobOfTrial}`, verifier_name: table.verifier_name, graded: count() })
    .from(table)
    .where(and(inArray(table.verifier_name, names), eq(table.status, 'succeeded')))
    .groupBy(sql`1`, table.verifier_name)
}

/** One entry for each person. */
export function sumHolders(entries: ReviewGroup['holders']): ReviewGroup['holders'] {
  const holders = new Map<string, ReviewGroup['holders'][number]>()
  for (const { reviewer, trials } of entries) {
    const key = reviewerKey(reviewer)
    holders.set(key, { reviewer, trials: (holders.get(key)?.trials ?? 0) + trials })
  }
  return [...holders.values()].sort((a, b) => a.reviewer.localeCompare(b.reviewer))
}

/** What awaits review, by Job and Verifier, the oldest Job first. */
export async function getReviewQueue(store: Store, reviewer: string | null): Promise<ReviewQueue> {
  const open = openReviews(store)
  const rows = await store.db
    .select({
      job: { id: jobs.id, name: jobs.name, created_at: jobs.created_at, plan: jobs.plan },
      verifier_name: open.verifier_name,
      awaiting: count(),
      open_to_reviewer: sql`count(*) filter (where ${isOpenTo(open, reviewer)})`.mapWith(Number),
      waiting_since: sql`min(${open.since})`.mapWith(jobs.created_at),
    })
    .from(open)
    .innerJoin(jobs, eq(jobs.id, open.job_id))
    .groupBy(jobs.id, open.verifier_name)
    .orderBy(asc(jobs.created_at), asc(jobs.id), asc(open.verifier_name))
  const held = (await loadClaims(store)).filter(({ live, ahead }) => live && !ahead)

  const names = [...new Set(rows.map(({ verifier_name }) => verifier_name))]
  const audited = await countGraded(store, auditResults, names)
  const verified = await countGraded(store, verifierResults, names)

  const shown = rows.map(({ job }) => job)
  const groups: ReviewGroup[] = []
  for (const { job, ...group } of rows) {
    const human = await findHumanVerifier(store.db, job, group.verifier_name)
    const isOfGroup = (other: GroupKey): boolean =>
      other.job_id === job.id && other.verifier_name === group.verifier_name
    groups.push({
      ...group,
      job: { id: job.id, label: labelJob(job, shown) },
      is_audit: human.is_audit,
      criteria: human.verifier.criteria.map(({ name }) => name),
      reviews_required: reviewsRequired(human.verifier),
      graded: (human.is_audit ? audited : verified).find(isOfGroup)?.graded ?? 0,
      holders: sumHolders(held.filter(isOfGroup).map(({ reviewer }) => ({ reviewer, trials: 1 }))),
    })
  }
  return { trials: await countAwaitingReview(store), groups }
}
