import { asc, eq } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { executions, reviews, verifierResults } from '@/db/schema'
import type { ExecutionResult, Receipt } from '@/lib/domain/trial/execution'
import type { Review } from '@/lib/domain/reviews/review'

interface FinishedExecution {
  execution_id: number
  /** Its human Verifiers' results are as the reviews have left them. */
  result: ExecutionResult
  receipt: Receipt
}

export async function loadFinishedExecutions(db: Database, trialId: string): Promise<FinishedExecution[]> {
  const rows = await db
    .select()
    .from(executions)
    .where(eq(executions.trial_id, trialId))
    .orderBy(asc(executions.execution_id))
  const verifierRows = await db
    .select({ execution_id: verifierResults.execution_id, result: verifierResults.result })
    .from(verifierResults)
    .where(eq(verifierResults.trial_id, trialId))
    .orderBy(asc(verifierResults.position))
  return rows.map(({ execution_id, result, receipt }) => {
    const verifier_results = verifierRows
      .filter((row) => row.execution_id === execution_id)
      .map((row) => row.result)
    return { execution_id, result: { ...result, verifier_results }, receipt }
  })
}

/** In the order that they were stored, so a correction follows what it supersedes. */
export async function loadReviews(db: Database, trialId: string): Promise<Review[]> {
  const rows = await db
    .select({ review: reviews.review })
    .from(reviews)
    .where(eq(reviews.trial_id, trialId))
    .orderBy(asc(reviews.position))
  return rows.map(({ review }) => review)
}
