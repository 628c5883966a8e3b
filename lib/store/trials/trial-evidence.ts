import { asc, inArray } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { executions, reviews, verifierResults } from '@/db/schema'
import type { ExecutionResult, Receipt } from '@/lib/domain/trial/execution'
import type { Review } from '@/lib/domain/reviews/review'
import { groupBy } from '@/lib/results/group'

export interface FinishedExecution {
  trial_id: string
  execution_id: number
  /** Its human Verifiers' results are as the reviews have left them. */
  result: ExecutionResult
  receipt: Receipt
}

/** Each Trial's are in order. */
export async function loadFinishedExecutions(
  db: Database,
  ...trialIds: string[]
): Promise<FinishedExecution[]> {
  const rows = await db
    .select()
    .from(executions)
    .where(inArray(executions.trial_id, trialIds))
    .orderBy(asc(executions.execution_id))
  const verifierRows = await db
    .select({
      trial_id: verifierResults.trial_id,
      execution_id: verifierResults.execution_id,
      result: verifierResults.result,
    })
    .from(verifierResults)
    .where(inArray(verifierResults.trial_id, trialIds))
    .orderBy(asc(verifierResults.position))
  const byTrial = groupBy(verifierRows, ({ trial_id }) => trial_id)
  return rows.map(({ trial_id, execution_id, result, receipt }) => {
    const verifier_results = (byTrial.get(trial_id) ?? [])
      .filter((row) => row.execution_id === execution_id)
      .map((row) => row.result)
    return { trial_id, execution_id, result: { ...result, verifier_results }, receipt }
  })
}

/** In the order that they were stored, so a correction follows what it supersedes. */
export async function loadReviews(db: Database, ...trialIds: string[]): Promise<Review[]> {
  const rows = await db
    .select({ review: reviews.review })
    .from(reviews)
    .where(inArray(reviews.trial_id, trialIds))
    .orderBy(asc(reviews.position))
  return rows.map(({ review }) => review)
}
