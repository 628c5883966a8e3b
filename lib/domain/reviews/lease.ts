import { isSamePerson } from './reviewer'

export const LEASE_MS = 120_000
/** Several fit in a lease, since a browser may wake a hidden tab only once a minute. */
export const RENEW_EVERY_MS = 30_000

export interface Claim {
  reviewer: string
  /** Only loaded ahead, and not yet on the reviewer's screen. */
  ahead: boolean
}

interface SlotDemand {
  /** How many more reviews are required. */
  needed: number
  /** The live ones. */
  claims: readonly Claim[]
}

/**
 * A Trial has at most one live claim for each review that it needs. Null when other people hold them all. A claim
 * that was only made ahead can be replaced, and is then given as `displaces`.
 */
export function decideClaim(
  { needed, claims }: SlotDemand,
  reviewer: string,
): { displaces: Claim | null } | null {
  const others = claims.filter((claim) => !isSamePerson(claim.reviewer, reviewer))
  if (others.length < needed) return { displaces: null }
  const displaces = others.find(({ ahead }) => ahead)
  return displaces ? { displaces } : null
}
