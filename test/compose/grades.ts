import type { Step } from '@/lib/domain/recorder'
import type { Review } from '@/lib/domain/reviews/review'
import { deriveId } from '@/lib/values/hash'
import { PERSON } from './job'

const AT = '2026-03-02T10:00:00.000Z'

/** Sends Trials to an audit named `audit`, which has the rubric of `person`. */
export function auditStep(trial_ids: string[], reviews_required = 1): Step {
  const audit = { ...PERSON, name: 'audit', kind: 'human' as const, reviews_required }
  return { type: 'plan_audit', audit, trial_ids, at: AT }
}

/** A grade from 1 to 5, under `person` unless `changes` names another. */
export function reviewStep(trial_id: string, quality: number, changes: Partial<Review> = {}) {
  const content = { trial_id, verifier_name: 'person', reviewer: 'first', scores: { quality }, ...changes }
  const review = { feedback: '', created_at: AT, id: deriveId('rev', content), ...content }
  return { type: 'add_review', review } satisfies Step
}
