import { setTimeout as sleep } from 'node:timers/promises'
import { FAILURES } from '@/lib/domain/trial/execution'
import { type AgentClock, startStopwatch, type Stopwatch } from '../execution/clock'
import { ModelFailure, type WhileHeld } from './model'

const MAX_TRIES = 3
const FIRST_BACKOFF_MS = 500
export const MAX_WAIT_MS = 120_000

/** How long to wait after a call's try number `tries` failed, or null to give up. */
function waitBeforeRetry(error: unknown, tries: number): number | null {
  if (!(error instanceof ModelFailure) || !FAILURES[error.code].retryable || tries >= MAX_TRIES) return null
  // The jitter keeps Trials that failed together from returning together.
  const backoff = FIRST_BACKOFF_MS * 2 ** (tries - 1) * (1 + Math.random() / 2)
  return Math.min(error.retryAfterMs ?? backoff, MAX_WAIT_MS)
}

interface RetryOptions {
  signal: AbortSignal
  /** It stands still during a try that is made again, and during any wait. */
  clock?: AgentClock
  /** Is told of each try that was sent and failed. */
  onFailure?(error: unknown, watch: Stopwatch): void
  /** False where even a passing fault must not be tried again. */
  mayRetry?(error: unknown): boolean
}

/** Tries a call again where that may help. The stopwatch is that of the try that was answered. */
export async function withRetries<Result>(
  call: (whileHeld: WhileHeld) => Promise<Result>,
  { signal, clock, onFailure, mayRetry = () => true }: RetryOptions,
): Promise<[Result, Stopwatch]> {
  const pause = (since: number, wait: Promise<void>): Promise<void> => clock?.pauseDuring(since, wait) ?? wait
  for (let tries = 1; ; tries += 1) {
    const thisTry = { watch: startStopwatch(), held: false }
    try {
      const result = await call(async (wait) => {
        thisTry.held = true
        await pause(Date.now(), wait)
        Object.assign(thisTry, { watch: startStopwatch(), held: false })
      })
      return [result, thisTry.watch]
    } catch (error) {
      // A call that was still held back was never sent.
      if (thisTry.held) throw error
      onFailure?.(error, thisTry.watch)
      const waitMs = mayRetry(error) ? waitBeforeRetry(error, tries) : null
      if (waitMs === null) throw error
      await pause(
        thisTry.watch.startedAt,
        sleep(waitMs, undefined, { signal }).catch(() => signal.throwIfAborted()),
      )
    }
  }
}
