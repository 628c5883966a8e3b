import type { JobPlan } from '@/lib/domain/job/plan'
import { carriedAuditSteps, rescoredTrialId } from '@/lib/domain/job/rescore'
import type { AddReviewStep, PlanAuditStep } from '@/lib/domain/recorder'
import { takesGrades } from '@/lib/domain/reviews/audit'
import type { Review } from '@/lib/domain/reviews/review'
import { loadAudits } from '../audits/load-audits'
import { loadTrialStates } from '../jobs/get-job'
import type { Store } from '../store'
import { loadReviews } from '../trials/trial-evidence'
import { loadAuditBatches } from './open-stored-job'

/** The audits that a queued rescore takes from its original once its Trials have ended. Any other Job has none. */
export async function loadCarriedAudits(
  store: Store,
  job: JobPlan,
): Promise<(PlanAuditStep | AddReviewStep)[]> {
  if (job.link?.kind !== 'rescore') return []
  // Either Job may have been audited since the rescore was planned, and a clash of names must not keep it from ending.
  const taken = new Set([...job.verifiers, ...(await loadAudits(store.db, job.id))].map(({ name }) => name))
  const audits = (await loadAuditBatches(store, job.link.job_id)).filter(
    ({ audit }) => !taken.has(audit.name),
  )
  if (audits.length === 0) return []
  const trials = await loadTrialStates(store, job.id)
  const graded = new Set(trials.filter((trial) => takesGrades(job, trial)).map(({ id }) => id))
  const reviews = new Map<string, Review[]>()
  for (const originalId of new Set(audits.flatMap(({ trial_ids }) => trial_ids))) {
    const id = rescoredTrialId(job.id, originalId)
    if (graded.has(id)) reviews.set(id, await loadReviews(store.db, originalId))
  }
  return [...carriedAuditSteps(job.id, audits, reviews)]
}
