import { setTimeout as sleep } from 'node:timers/promises'
import type { PGlite } from '@electric-sql/pglite'

/** Longer than the pause between two queries of one page. */
const QUIET_MS = 20

export interface Lease {
  engine: PGlite
  end(): void
  /**
   * After a long lease, waits while others keep asking, for at most as long as that lease took. A page then waits for
   * one batch of an import, where it would wait for one before each of its queries.
   */
  waitForOthers(): Promise<void>
}

/** PGlite has one session, which is leased to one user at a time, in the order in which they asked. */
export interface Session {
  acquire(): Promise<Lease>
}

export function createSession(engine: PGlite, beforeLease: () => void): Session {
  let lastLeaseEnded = Promise.resolve()
  let [asked, ended] = [0, 0]

  function startLease(number: number, release: () => void): Lease {
    const startedAt = performance.now()
    let waitUntil = startedAt
    return {
      engine,
      end() {
        waitUntil = 2 * performance.now() - startedAt
        ended = number
        release()
      },
      async waitForOthers() {
        for (let seen = number; asked > seen && performance.now() + QUIET_MS < waitUntil;) {
          seen = ended
          await sleep(QUIET_MS)
        }
      },
    }
  }

  return {
    acquire: () =>
      new Promise((begin) => {
        const number = ++asked
        lastLeaseEnded = lastLeaseEnded.then(() => {
          beforeLease()
          return new Promise((release) => begin(startLease(number, release)))
        })
      }),
  }
}
