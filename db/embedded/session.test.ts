import type { PGlite } from '@electric-sql/pglite'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { createSession, type Session } from './session'

const wait = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms))
vi.mock('node:timers/promises', () => ({ setTimeout: (ms: number) => wait(ms) }))

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'performance'] }))
afterEach(() => vi.useRealTimers())

async function writeBatches(session: Session, batches: number) {
  for (let batch = 0; batch < batches; batch++) {
    const lease = await session.acquire()
    await wait(200)
    lease.end()
    await lease.waitForOthers()
  }
  return performance.now()
}

/** Each query takes 2 ms, and is followed by 3 ms of the page's own work. */
async function loadPage(session: Session, queries: number) {
  for (let query = 0; query < queries; query++) {
    const lease = await session.acquire()
    await wait(2)
    lease.end()
    await wait(3)
  }
  return performance.now()
}

async function race(batches: number, queries: number) {
  const session = createSession({} as PGlite, () => {})
  const ends = Promise.all([writeBatches(session, batches), loadPage(session, queries)])
  await vi.runAllTimersAsync()
  const [writer, page] = await ends
  return { writer, page }
}

test('a writer that is alone never waits', async () => {
  expect((await race(5, 0)).writer).toBe(5 * 200)
})

test('a page waits for one batch, and the writer goes on soon after it', async () => {
  const { writer, page } = await race(5, 10)
  expect(page).toBe(200 + 10 * 5)
  expect(writer).toBeLessThanOrEqual(5 * 200 + 10 * 5 + 2 * 20)
})

test('endless pages leave the writer half of the time', async () => {
  expect((await race(5, 1_000)).writer).toBeLessThanOrEqual(2 * 5 * 200)
})
