import { and, desc, not, or, type SQL, sql } from 'drizzle-orm'
import { decideClaim } from '@/lib/domain/reviews/lease'
import { reviewsRequired } from '@/lib/domain/reviews/review'
import { isSamePerson } from '@/lib/domain/reviews/reviewer'
import { isSameSlot, type ReviewSlot } from '@/lib/domain/reviews/slot'
import type { Store } from '../../store'
import { loadClaims } from '../claims/claim-rows'
import { humanVerifierFinder } from '../human-verifiers'
import { blindOrder, countCurrentReviews, isOpenTo, openReviews, type ReviewScope } from './open-reviews'
import { isOfSlot } from '../claims/slot-state'

interface NextReviewRequest {
  reviewer: string
  scope: ReviewScope
  except: readonly ReviewSlot[]
  /** Where nothing else is left, take a Trial that someone has only claimed ahead. */
  mayDisplace: boolean
}

/** What the reviewer holds already comes first, so that a reload shows the same Trial. */
export async function findNextReview(
  store: Store,
  { reviewer, scope, except, mayDisplace }: NextReviewRequest,
): Promise<ReviewSlot | null> {
  const live = (await loadClaims(store)).filter((claim) => claim.live)
  const own = live.filter((claim) => isSamePerson(claim.reviewer, reviewer))
  const open = openReviews(store, scope)
  const isAmong = (slots: readonly ReviewSlot[]): SQL =>
    or(...slots.map((slot) => isOfSlot(open, slot))) ?? sql`1 = 0`
  const candidates = await store.db
    .select({
      job_id: open.job_id,
      trial_id: open.trial_id,
      verifier_name: open.verifier_name,
      current: countCurrentReviews(open),
    })
    .from(open)
    .where(and(isOpenTo(open, reviewer), not(sql`(${isAmong(except)})`)))
    .orderBy(desc(isAmong(own.filter(({ ahead }) => !ahead))), desc(isAmong(own)), ...blindOrder(open))
    // Each claim blocks at most one slot, so this many rows include a free one if any exists.
    .limit(live.length + 1)

  const findVerifier = humanVerifierFinder(store)
  let lastResort: ReviewSlot | null = null
  for (const { job_id, current, ...slot } of candidates) {
    const { verifier } = await findVerifier(job_id, slot.verifier_name)
    const claims = live.filter((claim) => isSameSlot(claim, slot))
    const decision = decideClaim({ needed: reviewsRequired(verifier) - current, claims }, reviewer)
    if (decision && !decision.displaces) return slot
    if (decision && mayDisplace) lastResort ??= slot
  }
  return lastResort
}
