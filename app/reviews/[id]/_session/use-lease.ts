import { useEffect, useEffectEvent } from 'react'
import { IDLE_POLL_MS, useRead } from '@/app/_lib/use-read'
import { useRouter } from '@/components/ui/link'
import { messageOf } from '@/lib/domain/errors'
import { RENEW_EVERY_MS } from '@/lib/domain/reviews/lease'
import { isSameSlot, type ReviewSlot } from '@/lib/domain/reviews/slot'
import type { Grading } from '@/lib/page-api/answers'
import { read } from '@/lib/page-api/read'
import { useUnsaved } from '../../_unsaved/grades'
import { TRIAL_DELETED } from '../../_unsaved/send'
import type { Address } from '../address'
import { draftKey, readDraft } from './drafts'
import { ownWaiting } from './own-unsaved'
import { beaconRelease, postClaim, postRelease, postRenewal } from './requests'
import { heldSlots, type Move, type Session, slotKey, slotOf } from './session'

interface Lease {
  session: Session
  dispatch: (move: Move) => void
  reviewer: string
}

const NO_SUCH_TRIAL = 'This project has no such Trial. Its Job may have been deleted.'

function waitingSlots(reviewer: string): ReviewSlot[] {
  return ownWaiting(reviewer)
    .filter(({ grade }) => !grade.corrects)
    .map(({ grade: { trial_id, verifier_name } }) => ({ trial_id, verifier_name }))
}

function useClaiming({ session, dispatch, reviewer }: Lease, { scope, wanted: named }: Address): void {
  const { current, skipped, round } = session
  const claim = useEffectEvent(() => {
    const unsaved = waitingSlots(reviewer)
    const isOpening =
      session.progress === null && !unsaved.some(({ trial_id }) => trial_id === named?.trial_id)
    const wanted = current ? slotOf(current) : isOpening ? named : undefined
    const hasDraft = (): boolean => !!current && !!readDraft(draftKey(reviewer, slotKey(slotOf(current))))
    postClaim({ reviewer, wanted, scope, skipped, unsaved }, current ? TRIAL_DELETED : NO_SUCH_TRIAL).then(
      (claims) => dispatch({ type: 'claimed', round, claims, hasDraft: hasDraft() }),
      (error: unknown) => dispatch({ type: 'claim_failed', round, failure: messageOf(error) }),
    )
  })

  // After the first try of each save, so that the progress counts it.
  const waiting = ownWaiting(reviewer, useUnsaved())
  const isDue = session.claim === 'due' && waiting.every(({ failure }) => failure)
  useEffect(() => {
    if (isDue) claim()
  }, [isDue, round, waiting.length])
  useEffect(() => {
    if (typeof session.claim !== 'object') return undefined
    const timer = setTimeout(claim, IDLE_POLL_MS)
    return () => clearTimeout(timer)
  }, [session.claim])
}

/** Learns between renewals that a Trial went to a colleague or was deleted, or that someone else is grading here now. */
function useWatchingClaims({ session, dispatch, reviewer }: Lease, renew: () => void): void {
  const router = useRouter()
  const { claim, round } = session
  const { data, isOutdated } = useRead(claim === 'due' ? null : read('heldClaims', {}), {
    version: claim === 'held' ? round : undefined,
    pollMs: () => IDLE_POLL_MS,
  })
  const held = claim === 'due' || isOutdated ? undefined : data
  const isGone = (grading: Grading | null): boolean =>
    claim === 'held' && !!grading && !!held && !held.slots.some((slot) => isSameSlot(slot, slotOf(grading)))

  const catchUp = useEffectEvent(() => {
    if (held && held.reviewer !== reviewer) return router.refresh()
    if (isGone(session.next)) dispatch({ type: 'next_lost' })
    if (isGone(session.current)) renew()
  })
  useEffect(() => catchUp(), [held])
}

/** Claims after each move, renews while the page is open, and releases when it is left. */
export function useLease(lease: Lease, address: Address): void {
  const { session, dispatch, reviewer } = lease
  const { current, round } = session

  async function renew(): Promise<void> {
    if (!current || session.claim !== 'held') return
    const renewal = await postRenewal({ ...slotOf(current), reviewer })
    if (renewal) dispatch({ type: 'renewed', round, refusal: renewal.held ? null : renewal.refusal })
  }
  useClaiming(lease, address)
  useWatchingClaims(lease, renew)

  const renewLatest = useEffectEvent(renew)
  const release = useEffectEvent((send: typeof beaconRelease) => {
    const waiting = waitingSlots(reviewer)
    const slots = heldSlots(session).filter((slot) => !waiting.some((each) => isSameSlot(each, slot)))
    if (slots.length > 0) send({ reviewer, slots })
  })
  useEffect(() => {
    const listening = new AbortController()
    const timer = setInterval(renewLatest, RENEW_EVERY_MS)
    document.addEventListener('visibilitychange', () => document.hidden || renewLatest(), listening)
    window.addEventListener('pagehide', () => release(beaconRelease), listening)
    return () => {
      clearInterval(timer)
      listening.abort()
      release(postRelease)
    }
  }, [])
}
