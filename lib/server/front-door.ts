import type { IncomingHttpHeaders, IncomingMessage } from 'node:http'
import { ADDRESS_HEADER, PATH_HEADER } from '@/lib/accounts/headers'
import { isLoopback } from '@/lib/system/loopback'

/** How the server can be reached. */
export interface Exposure {
  hasSignIn: boolean
  /** Set where a proxy stands in front. */
  publicUrl: URL | null
}

/**
 * Why a request must be refused, or null. A page from elsewhere can reach us through the user's browser: by pointing
 * its own name at this machine (Host shows that, and it gets no cookie) or by sending to us directly (Origin does).
 */
export function refusalOf(
  { host = '', origin }: IncomingHttpHeaders,
  { hasSignIn, publicUrl }: Exposure,
): string | null {
  if (!hasSignIn && !isLoopback(host.replace(/:\d+$/, ''))) {
    return (
      'Without sign-in, Trialbook answers only at a loopback address, such as localhost. ' +
      'Behind a proxy, set TRIALBOOK_PUBLIC_URL.'
    )
  }
  const ours = [`http://${host.toLowerCase()}`, publicUrl?.origin]
  if (origin !== undefined && !ours.includes(origin.toLowerCase())) {
    return (
      'Trialbook answers only its own pages, and this request came from another site. ' +
      'Behind a proxy, TRIALBOOK_PUBLIC_URL must be the address in the browser.'
    )
  }
  return null
}

/** Next.js answers 500 to a path that it cannot decode. */
export function hasReadablePath(url = ''): boolean {
  try {
    decodeURIComponent(url.replace(/\?.*/, ''))
    return true
  } catch {
    return false
  }
}

/** Tells the pages what only this layer knows. A client's own values for these headers never get through. */
export function markRequest(
  { headers, socket, url }: Pick<IncomingMessage, 'headers' | 'socket' | 'url'>,
  { publicUrl }: Exposure,
): void {
  // A proxy adds the address that it saw at the end. The rest is the client's word.
  const forwarded = publicUrl && headers['x-forwarded-for']?.toString().split(',').at(-1)?.trim()
  headers[ADDRESS_HEADER] = forwarded || socket.remoteAddress
  headers[PATH_HEADER] = url
  delete headers['x-forwarded-host']
}
