import { fetchJson } from '@/app/_lib/use-server-data'
import type { ReviewSlot } from '@/lib/domain/reviews/slot'
import type { ReviewRefusal, ReviewSubmission } from '@/lib/domain/reviews/submission'
import type { ClaimRequest, ClaimedReviews } from '@/lib/store/reviews/claims/claim-reviews'
import type { Correction } from '@/lib/store/reviews/get-correction'
import type { Renewal } from '@/lib/store/reviews/claims/renew-claims'

/** The server knows who the reviewer is. */
export type Grade = Omit<ReviewSubmission, 'reviewer'>

const BASE = '/api/ui/reviews'
const TIMEOUT_MS = 20_000

const NO_ANSWER: ReviewRefusal = {
  message:
    'The server did not confirm the review. Check that it is running and submit again: it counts once.',
  fields: {},
  final: false,
}

function post<Data>(path: string, body: object, keepalive = false): Promise<Data> {
  const signal = AbortSignal.timeout(TIMEOUT_MS)
  return fetchJson(`${BASE}/${path}`, signal, { method: 'POST', body: JSON.stringify(body), keepalive })
}

let lastChange: Promise<unknown> = Promise.resolve()

/** One at a time, so that an old claim or release never undoes a newer one. */
function inTurn<Result>(change: () => Promise<Result>): Promise<Result> {
  const result = lastChange.then(change)
  lastChange = result.catch(() => {})
  return result
}

export function postClaim(request: Omit<ClaimRequest, 'reviewer'>): Promise<ClaimedReviews> {
  return inTurn(() => post('claim', request))
}

export function postRenewal(slot: ReviewSlot): Promise<Renewal> {
  return inTurn(() => post('renew', slot))
}

/** A claim that is not released runs out by itself. */
export function postRelease(slots: ReviewSlot[]): Promise<unknown> {
  return inTurn(() => post('release', slots, true)).catch(() => {})
}

/** For a page that is closing, and cannot wait its turn. */
export function beaconRelease(slots: ReviewSlot[]): void {
  navigator.sendBeacon(`${BASE}/release`, JSON.stringify(slots))
}

/** Null once the grade is saved. */
export function postGrade(grade: Grade): Promise<ReviewRefusal | null> {
  return post<ReviewRefusal | null>('submit', grade).catch(() => NO_ANSWER)
}

/** The reviewer's given review, or else their last. */
export function fetchCorrection(reviewId: string | null): Promise<Correction | null> {
  return fetchJson(`${BASE}/correction?${new URLSearchParams(reviewId ? { review: reviewId } : {})}`)
}
