import { isTemporary } from '@/app/_lib/request'
import { addressOfWrite, sendWrite } from '@/app/_lib/use-write'
import { isTrialbookError } from '@/lib/domain/errors'
import type { ReviewSlot } from '@/lib/domain/reviews/slot'
import type { ReviewRefusal } from '@/lib/domain/reviews/submission'
import type { Answer, Input } from '@/lib/page-api'

export type Grade = Input<'submitReview'>

const TIMEOUT_MS = 20_000

const NO_ANSWER: ReviewRefusal = {
  message:
    'The server did not confirm the review. Check that it is running and submit again: it counts once.',
  fields: {},
  final: false,
}

function inTime(): RequestInit {
  return { signal: AbortSignal.timeout(TIMEOUT_MS) }
}

let lastChange: Promise<unknown> = Promise.resolve()

/** One at a time, so that an old claim or release never undoes a newer one. */
function inTurn<Result>(change: () => Promise<Result>): Promise<Result> {
  const result = lastChange.then(change)
  lastChange = result.catch(() => {})
  return result
}

export function postClaim(request: Input<'claimReviews'>): Promise<Answer<'claimReviews'>> {
  return inTurn(() => sendWrite('claimReviews', request, inTime()))
}

export function postRenewal(slot: ReviewSlot): Promise<Answer<'renewClaims'>> {
  return inTurn(() => sendWrite('renewClaims', slot, inTime()))
}

/** A claim that is not released runs out by itself. */
export function postRelease(slots: ReviewSlot[]): Promise<unknown> {
  return inTurn(() => sendWrite('releaseClaims', { slots }, { ...inTime(), keepalive: true })).catch(() => {})
}

/** For a page that is closing, and cannot wait its turn. */
export function beaconRelease(slots: ReviewSlot[]): void {
  navigator.sendBeacon(addressOfWrite('releaseClaims'), JSON.stringify({ slots }))
}

/** Null once the grade is saved. */
export async function postGrade(grade: Grade): Promise<ReviewRefusal | null> {
  try {
    await sendWrite('submitReview', grade, inTime())
    return null
  } catch (error) {
    if (!isTrialbookError(error) || isTemporary(error)) return NO_ANSWER
    const { message, fields, code } = error
    return { message, fields, final: code === 'conflict' || code === 'not_found' }
  }
}
