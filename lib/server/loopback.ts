import type { IncomingHttpHeaders } from 'node:http'
import { isIPv4 } from 'node:net'

export function isLoopback(host: string): boolean {
  return (
    ['localhost', '::1', '[::1]'].includes(host.toLowerCase()) || (isIPv4(host) && host.startsWith('127.'))
  )
}

/**
 * Why a request must be refused, or null. A page from elsewhere can reach a loopback server through the user's
 * browser: by pointing its own name at this machine (Host shows that) or by sending to us directly (Origin does).
 */
export function refusalOf({ host = '', origin }: IncomingHttpHeaders): string | null {
  if (!isLoopback(host.replace(/:\d+$/, ''))) {
    return 'Trialbook answers only at a loopback address, such as localhost.'
  }
  if (origin !== undefined && origin.toLowerCase() !== `http://${host.toLowerCase()}`) {
    return 'Trialbook answers only its own pages, and this request came from another site.'
  }
  return null
}
