import { isSameSlot, type ReviewSlot } from '@/lib/domain/reviews/slot'
import type { Store } from '../../store'
import { dropClaims, loadOwnClaims, withClaimsLocked } from './claim-rows'

export function releaseClaims(
  store: Store,
  { reviewer, slots }: { reviewer: string; slots: readonly ReviewSlot[] },
): Promise<void> {
  return withClaimsLocked(store, async (locked) => {
    const own = await loadOwnClaims(locked, reviewer)
    await dropClaims(
      locked.db,
      own.filter((claim) => slots.some((slot) => isSameSlot(slot, claim))),
    )
  })
}
