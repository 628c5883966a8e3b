import { isSameSlot, findGradingObstacle, type ReviewSlot, type SlotState } from '@/lib/domain/reviews/slot'
import type { Store } from '../../store'
import { checkReviewer, dropClaims, dropOldClaims, loadOwnClaims, withClaimsLocked } from './claim-rows'
import { findNextReview } from '../queue/find-next-review'
import { getGrading, type Grading } from '../get-grading'
import type { ReviewScope } from '../queue/open-reviews'
import { getProgress, type ReviewProgress } from '../review-progress'
import { takeSeat } from './seats'
import { findSlot, findSlotsOfTrial } from './slot-state'

export interface ClaimRequest {
  reviewer: string
  /** A null `verifier_name` takes the first that the Trial awaits from this reviewer. */
  wanted?: { trial_id: string; verifier_name: string | null }
  scope?: ReviewScope
  skipped: readonly ReviewSlot[]
  /** Graded, but the review has yet to arrive. They stay claimed, and are not handed out again. */
  unsaved?: readonly ReviewSlot[]
}

export interface ClaimedReviews {
  current: Grading | null
  next: Grading | null
  progress: ReviewProgress
  /** Why `wanted` could not be had. `current` is then the next in order. */
  refusal?: string
}

async function claimWanted(
  locked: Store,
  reviewer: string,
  { trial_id, verifier_name }: NonNullable<ClaimRequest['wanted']>,
): Promise<{ slot?: SlotState; refusal?: string }> {
  const slots =
    verifier_name === null
      ? await findSlotsOfTrial(locked, trial_id)
      : [await findSlot(locked, { trial_id, verifier_name })]
  const slot = slots.find((each) => !findGradingObstacle(each, reviewer)) ?? slots[0]
  if (!slot) return { refusal: 'This Trial awaits no review.' }
  const refusal = await takeSeat(locked, slot, reviewer)
  return refusal ? { refusal } : { slot }
}

async function claimNext(
  locked: Store,
  { reviewer, scope = {}, skipped, unsaved = [] }: ClaimRequest,
  ahead: boolean,
): Promise<SlotState | null> {
  const except = [...skipped, ...unsaved]
  const found = await findNextReview(locked, { reviewer, scope, except, mayDisplace: !ahead })
  const slot = found && (await findSlot(locked, found))
  return slot && (await takeSeat(locked, slot, reviewer, ahead)) === null ? slot : null
}

async function claimPair(
  locked: Store,
  request: ClaimRequest,
): Promise<{ current: SlotState | null; next: SlotState | null; refusal?: string }> {
  const { reviewer, wanted, skipped, unsaved = [] } = request
  await dropOldClaims(locked.db)
  const isSkipped = (claim: ReviewSlot): boolean => skipped.some((slot) => isSameSlot(slot, claim))
  await dropClaims(locked.db, (await loadOwnClaims(locked, reviewer)).filter(isSkipped))

  const { slot, refusal } = wanted ? await claimWanted(locked, reviewer, wanted) : {}
  const current = slot ?? (await claimNext(locked, request, false))
  const own = await loadOwnClaims(locked, reviewer)
  // Another tab of theirs may have a Trial open, or its review may still be on the way.
  const onScreen = own.filter(({ live, ahead }) => live && !ahead)
  const next = current && (await claimNext(locked, { ...request, skipped: [...skipped, ...onScreen] }, true))
  const kept = next ? [next, ...unsaved] : unsaved
  await dropClaims(
    locked.db,
    own.filter((claim) => claim.ahead && !kept.some((slot) => isSameSlot(claim, slot))),
  )
  return { current, next, ...(refusal && { refusal }) }
}

/** Leases the Trial to grade now, and the one after it, so that a page has that loaded ahead. */
export async function claimReviews(store: Store, request: ClaimRequest): Promise<ClaimedReviews> {
  checkReviewer(request.reviewer)
  const { current, next, ...rest } = await withClaimsLocked(store, (locked) => claimPair(locked, request))
  return {
    current: current && (await getGrading(store, current)),
    next: next && (await getGrading(store, next)),
    progress: await getProgress(store, request.reviewer, request.scope ?? {}),
    ...rest,
  }
}
