import { reviewerKey } from '@/lib/domain/reviews/reviewer'
import { ROUNDING_TOLERANCE } from '@/lib/domain/scoring/verifier-result'
import { krippendorffAlpha } from '@/lib/stats/agreement'
import { sortByFigure } from '../group'
import { type GradedTrial, MAX_LISTED } from './graded-trial'
import type { ReviewerAgreement } from '../schemas/reviews'

/** Grades that differ by a rounding error are the same grade. */
function ratingsOf({ grades }: GradedTrial): number[] {
  return grades.map(({ score }) => Math.round(score / ROUNDING_TOLERANCE))
}

function spreadOf(trial: GradedTrial): number {
  return Math.max(...ratingsOf(trial)) - Math.min(...ratingsOf(trial))
}

/** Null where no Trial was graded by more than one person. */
export function compareReviewers(graded: readonly GradedTrial[]): ReviewerAgreement | null {
  const shared = graded.filter(({ grades }) => grades.length > 1)
  if (shared.length === 0) return null
  const split = shared.filter((trial) => spreadOf(trial) > 0)
  return {
    alpha: krippendorffAlpha(shared.map(ratingsOf)),
    trials: shared.length,
    reviewers: new Set(shared.flatMap(({ grades }) => grades.map(({ reviewer }) => reviewerKey(reviewer))))
      .size,
    split: split.length,
    disagreements: sortByFigure(split, spreadOf, { descending: true })
      .slice(0, MAX_LISTED)
      .map(({ id, task, agent, grades }) => ({ id, task, agent, grades })),
  }
}
