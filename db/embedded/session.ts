import type { PGlite } from '@electric-sql/pglite'

export interface Turn {
  engine: PGlite
  end(): void
}

/** PGlite has one session, so its users take turns, in the order in which they asked. */
export interface Session {
  takeTurn(): Promise<Turn>
}

export function createSession(engine: PGlite, beforeTurn: () => void): Session {
  let lastTurnEnded = Promise.resolve()
  return {
    takeTurn: () =>
      new Promise((begin) => {
        lastTurnEnded = lastTurnEnded.then(() => {
          beforeTurn()
          return new Promise((end) => begin({ engine, end }))
        })
      }),
  }
}
