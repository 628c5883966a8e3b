import { and, asc, eq, inArray, ne, or } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { auditResults, reviews, trials, verifierResults } from '@/db/schema'
import { type Review, currentReviews } from '@/lib/domain/reviews/review'
import type { AutomaticResult } from '@/lib/results/agreement/graded-trial'
import type { TrialName } from '@/lib/results/schemas/reviews'
import { groupBy } from '@/lib/results/group'
import { withoutNestedLoops } from '../without-nested-loops'
import { AWAITS_REVIEW, SELECTED_RESULTS } from '../trials/matching-trials'

type PeopleResult = TrialName & Omit<AutomaticResult, 'passed'>

const TRIAL_NAME = { id: trials.id, task: trials.task, agent: trials.agent }

/** Of a Job's human Verifiers, which `names` lists, and then of its audits, each in the order planned. */
export async function loadPeopleResults(
  db: Database,
  jobId: string,
  names: string[],
): Promise<PeopleResult[]> {
  const { verifier_name, status, score } = verifierResults
  const isGradedOrAwaited = or(ne(status, 'awaiting_review'), AWAITS_REVIEW)
  const pinned = await withoutNestedLoops(db, (tx) =>
    tx
      .select({ ...TRIAL_NAME, verifier_name, status, score })
      .from(trials)
      .innerJoin(verifierResults, SELECTED_RESULTS)
      .where(and(eq(trials.job_id, jobId), inArray(verifier_name, names), isGradedOrAwaited))
      .orderBy(asc(trials.position)),
  )
  const audited = await db
    .select({ ...TRIAL_NAME, result: auditResults.result })
    .from(auditResults)
    .innerJoin(trials, eq(trials.id, auditResults.trial_id))
    .where(eq(auditResults.job_id, jobId))
    .orderBy(asc(trials.position))
  return [...pinned, ...audited.map(({ result, ...trial }) => ({ ...result, ...trial }))]
}

/** By Trial, and only of the Trials that people have graded. */
export async function loadAutomaticResults(
  db: Database,
  jobId: string,
  humanNames: string[],
): Promise<Map<string, AutomaticResult[]>> {
  const { trial_id, verifier_name, status, score, passed } = verifierResults
  const graded = db
    .select({ trial_id })
    .from(trials)
    .innerJoin(verifierResults, SELECTED_RESULTS)
    .where(and(eq(trials.job_id, jobId), inArray(verifier_name, humanNames), eq(status, 'succeeded')))
  const audited = db
    .select({ trial_id: auditResults.trial_id })
    .from(auditResults)
    .where(and(eq(auditResults.job_id, jobId), eq(auditResults.status, 'succeeded')))
  const rows = await withoutNestedLoops(db, (tx) =>
    tx
      .select({ trial_id, verifier_name, status, score, passed })
      .from(trials)
      .innerJoin(verifierResults, SELECTED_RESULTS)
      .where(and(eq(trials.job_id, jobId), or(inArray(trials.id, graded), inArray(trials.id, audited)))),
  )
  const automatic = rows.filter((row) => !humanNames.includes(row.verifier_name))
  return groupBy(automatic, (row) => row.trial_id)
}

/** By Trial. */
export async function loadCurrentReviews(db: Database, jobId: string): Promise<Map<string, Review[]>> {
  const rows = await db
    .select({ review: reviews.review })
    .from(reviews)
    .innerJoin(trials, eq(trials.id, reviews.trial_id))
    .where(eq(trials.job_id, jobId))
    .orderBy(asc(reviews.reviewer))
  return groupBy(currentReviews(rows.map(({ review }) => review)), (review) => review.trial_id)
}
