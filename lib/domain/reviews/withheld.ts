import type { VerifierDefinition } from '../job/plan'
import { type Review, reviewsRequired, standingReviews } from './review'
import { isSamePerson } from './reviewer'

/**
 * Reviews are independent, so until a Verifier or audit has all that it asks of a Trial, each is shown to its author
 * alone. `history` is one Trial's, and `viewer` is null for someone who has given no name.
 */
export function reviewsShownTo(
  viewer: string | null,
  history: readonly Review[],
  verifiers: readonly VerifierDefinition[],
): Review[] {
  const standing = standingReviews(history)
  const incomplete = verifiers
    .filter(
      (each) => standing.filter((one) => one.verifier_name === each.name).length < reviewsRequired(each),
    )
    .map(({ name }) => name)
  return history.filter(
    ({ verifier_name, reviewer }) =>
      !incomplete.includes(verifier_name) || (viewer !== null && isSamePerson(reviewer, viewer)),
  )
}
