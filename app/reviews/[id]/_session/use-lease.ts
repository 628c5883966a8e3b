import { useEffect, useEffectEvent } from 'react'
import { messageOf } from '@/lib/domain/errors'
import { RENEW_EVERY_MS } from '@/lib/domain/reviews/lease'
import type { Address } from '../address'
import { beaconRelease, postClaim, postRelease, postRenewal } from './requests'
import { heldSlots, type Move, type Session, slotOf } from './session'

/** Claims after each move, renews while the page is open, and releases when it is left. */
export function useLease(session: Session, dispatch: (move: Move) => void, address: Address): void {
  const { current, skipped, round } = session

  const claim = useEffectEvent(() => {
    const opening = session.progress === null ? address.wanted : undefined
    postClaim({ wanted: current ? slotOf(current) : opening, scope: address.scope, skipped }).then(
      (claims) => dispatch({ type: 'claimed', round, claims }),
      (error: unknown) => dispatch({ type: 'claim_failed', round, failure: messageOf(error) }),
    )
  })
  // After the saves, or the Trials just graded would be handed out again.
  const isDue = session.claim === 'due' && session.saving === 0
  useEffect(() => {
    if (isDue) claim()
  }, [isDue, round])

  const renew = useEffectEvent(async () => {
    if (typeof session.claim === 'object') return dispatch({ type: 'claim_again' })
    // A renewal that does not arrive is followed by another, and the top bar says that the server is away.
    const renewal = current && (await postRenewal(slotOf(current)).catch(() => null))
    if (renewal) dispatch({ type: 'renewed', round, refusal: renewal.held ? null : renewal.refusal })
  })
  const release = useEffectEvent((send: typeof beaconRelease) => {
    const slots = heldSlots(session)
    if (slots.length > 0) send(slots)
  })
  useEffect(() => {
    const listening = new AbortController()
    const timer = setInterval(renew, RENEW_EVERY_MS)
    document.addEventListener('visibilitychange', () => document.hidden || renew(), listening)
    window.addEventListener('pagehide', () => release(beaconRelease), listening)
    return () => {
      clearInterval(timer)
      listening.abort()
      release(postRelease)
    }
  }, [])
}
