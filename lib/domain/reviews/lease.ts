import { isSamePerson } from './reviewer'

export const LEASE_MS = 120_000
/** Several fit in a lease, since a browser may wake a hidden tab only once a minute. */
export const RENEW_EVERY_MS = 30_000

export interface Claim {
  reviewer: string
  /** Only loaded ahead, and not yet on the reviewer's screen. */
  ahead: boolean
}

/** Standing reviews and live claims together never exceed the reviews required. */
interface Seats {
  /** How many more reviews are required. */
  needed: number
  /** The live ones. */
  claims: readonly Claim[]
}

/** Null when others have every remaining seat open. A seat that was only claimed ahead can be taken over. */
export function findSeat({ needed, claims }: Seats, reviewer: string): { displaces: Claim | null } | null {
  const others = claims.filter((claim) => !isSamePerson(claim.reviewer, reviewer))
  if (others.length < needed) return { displaces: null }
  const displaces = others.find(({ ahead }) => ahead)
  return displaces ? { displaces } : null
}
