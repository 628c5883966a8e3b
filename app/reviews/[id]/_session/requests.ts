import { addressOfWrite, sendWrite } from '@/app/_lib/use-write'
import { isTrialbookError } from '@/lib/domain/errors'
import type { Answer, Input } from '@/lib/page-api'
import { withTimeout, TRIAL_DELETED } from '../../_unsaved/send'

let lastChange: Promise<unknown> = Promise.resolve()

/** One at a time, so that an old claim or release never undoes a newer one. */
function afterLastChange<Result>(change: () => Promise<Result>): Promise<Result> {
  const result = lastChange.then(change)
  lastChange = result.catch(() => {})
  return result
}

/** A wanted Trial that does not exist is refused like any other, with `ifMissing`. */
export function postClaim(
  request: Input<'claimReviews'>,
  ifMissing: string,
): Promise<Answer<'claimReviews'>> {
  return afterLastChange(async () => {
    try {
      return await sendWrite('claimReviews', request, withTimeout())
    } catch (error) {
      if (!request.wanted || !isTrialbookError(error, 'not_found')) throw error
      const claims = await sendWrite('claimReviews', { ...request, wanted: undefined }, withTimeout())
      return { ...claims, refusal: ifMissing }
    }
  })
}

/** Null when no answer came. Another renewal follows, and the top bar says that the server is away. */
export function postRenewal(request: Input<'renewClaims'>): Promise<Answer<'renewClaims'> | null> {
  return afterLastChange(() => sendWrite('renewClaims', request, withTimeout())).catch((error: unknown) =>
    isTrialbookError(error, 'not_found') ? { held: false, refusal: TRIAL_DELETED } : null,
  )
}

/** A claim that is not released runs out by itself. */
export function postRelease(request: Input<'releaseClaims'>): void {
  afterLastChange(() => sendWrite('releaseClaims', request, { ...withTimeout(), keepalive: true })).catch(
    () => {},
  )
}

/** For a page that is closing, and cannot wait its turn. */
export function beaconRelease(request: Input<'releaseClaims'>): void {
  navigator.sendBeacon(addressOfWrite('releaseClaims'), JSON.stringify(request))
}
