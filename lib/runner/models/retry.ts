import { FAILURES } from '@/lib/domain/trial/execution'
import { ModelFailure } from './model'

const MAX_TRIES = 3
const FIRST_BACKOFF_MS = 500
export const MAX_WAIT_MS = 120_000

/** How long to wait after a call's try number `tries` failed, or null to give up. */
export function waitBeforeRetry(error: unknown, tries: number): number | null {
  if (!(error instanceof ModelFailure) || !FAILURES[error.code].retryable || tries >= MAX_TRIES) return null
  // The jitter keeps Trials that failed together from returning together.
  const backoff = FIRST_BACKOFF_MS * 2 ** (tries - 1) * (1 + Math.random() / 2)
  return Math.min(error.retryAfterMs ?? backoff, MAX_WAIT_MS)
}
