import { setTimeout as sleep } from 'node:timers/promises'
import type { PGlite } from '@electric-sql/pglite'

/** Longer than the pause between two queries of one page. */
const LULL_MS = 20

export interface Turn {
  engine: PGlite
  end(): void
  /**
   * After a long turn, waits while others keep asking, for at most as long as that turn took. A page then waits for
   * one batch of an import, where it would wait for one before each of its queries.
   */
  giveWay(): Promise<void>
}

/** PGlite has one session, so its users take turns, in the order in which they asked. */
export interface Session {
  takeTurn(): Promise<Turn>
}

export function createSession(engine: PGlite, beforeTurn: () => void): Session {
  let lastTurnEnded = Promise.resolve()
  let [asked, ended] = [0, 0]

  function startTurn(number: number, release: () => void): Turn {
    const startedAt = performance.now()
    let patientUntil = startedAt
    return {
      engine,
      end() {
        patientUntil = 2 * performance.now() - startedAt
        ended = number
        release()
      },
      async giveWay() {
        for (let seen = number; asked > seen && performance.now() + LULL_MS < patientUntil;) {
          seen = ended
          await sleep(LULL_MS)
        }
      },
    }
  }

  return {
    takeTurn: () =>
      new Promise((begin) => {
        const number = ++asked
        lastTurnEnded = lastTurnEnded.then(() => {
          beforeTurn()
          return new Promise((release) => begin(startTurn(number, release)))
        })
      }),
  }
}
