import { and, count, inArray } from 'drizzle-orm'
import { trials, verifierResults } from '@/db/schema'
import type { JobPlan } from '@/lib/domain/job/plan'
import { isScoring } from '@/lib/domain/scoring/assessment'
import type { JobLabels } from '@/lib/results/schemas/annotations'
import type { Store } from '../store'
import { isOfJob, SELECTED_RESULTS } from '../trials/matching-trials'
import { withoutNestedLoops } from '../without-nested-loops'

/** A Verifier of weight 0 breaks without a mark on its Trial, so a count of its labels would look whole. */
export async function countMissingResults(
  { db }: Store,
  job: JobPlan,
): Promise<JobLabels['missing_results']> {
  const names = job.verifiers.filter((each) => !isScoring(each)).map(({ name }) => name)
  if (names.length === 0) return []
  const { job_id, verifier_name, status } = verifierResults
  return withoutNestedLoops(db, (tx) =>
    tx
      .select({ verifier: verifier_name, count: count() })
      .from(trials)
      .innerJoin(verifierResults, SELECTED_RESULTS)
      .where(
        and(isOfJob(job_id, job.id), inArray(verifier_name, names), inArray(status, ['failed', 'abstained'])),
      )
      .groupBy(verifier_name)
      .orderBy(verifier_name),
  )
}
