import { setTimeout as sleep } from 'node:timers/promises'
import { MAX_WAIT_MS } from './retry'

const DEFAULT_PAUSE_MS = 1_000
const FIRST_GAP_MS = 100
const MAX_GAP_MS = 5_000
const GAP_KEPT_PER_ANSWER = 0.8

/** Paces all calls to one provider. A rate limit widens the gap between calls, and each answer narrows it. */
export class Throttle {
  private nextAt = 0
  private gapMs = 0
  private widenedAt = -Infinity

  /** Null when the call may go at once. */
  admit(signal: AbortSignal): Promise<void> | null {
    return this.enter() ? null : this.waitToEnter(signal)
  }

  pause(ms: number): void {
    this.nextAt = Math.max(this.nextAt, performance.now() + Math.min(ms, MAX_WAIT_MS))
  }

  /** `sentAt` is from `performance.now()`. */
  limited(sentAt: number, retryAfterMs: number | null): void {
    this.pause(retryAfterMs ?? DEFAULT_PAUSE_MS)
    // Calls that were already on their way tell nothing about the new pace.
    if (sentAt < this.widenedAt) return
    this.widenedAt = performance.now()
    this.gapMs = Math.min(Math.max(this.gapMs * 2, FIRST_GAP_MS), MAX_GAP_MS)
  }

  answered(): void {
    this.gapMs = Math.floor(this.gapMs * GAP_KEPT_PER_ANSWER)
  }

  private enter(): boolean {
    const now = performance.now()
    if (now < this.nextAt) return false
    this.nextAt = now + this.gapMs
    return true
  }

  private async waitToEnter(signal: AbortSignal): Promise<void> {
    do {
      const ms = Math.max(1, Math.ceil(this.nextAt - performance.now()))
      await sleep(ms, null, { signal }).catch(() => signal.throwIfAborted())
    } while (!this.enter())
  }
}

const throttles = new Map<string, Throttle>()

/** One process plays a whole Job, so its Agents and judges all get the same one. */
export function throttleOf(endpoint: string): Throttle {
  const throttle = throttles.get(endpoint) ?? new Throttle()
  throttles.set(endpoint, throttle)
  return throttle
}
