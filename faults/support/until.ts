import { setTimeout as sleep } from 'node:timers/promises'

/** It only catches hangs, and leaves room for a busy machine. */
const TIME_LIMIT_MS = 180_000
const POLL_MS = 20

export async function until<Value>(
  awaited: string,
  find: () => Value | Promise<Value>,
  pollMs = POLL_MS,
): Promise<Exclude<NonNullable<Value>, false>> {
  const deadline = performance.now() + TIME_LIMIT_MS
  while (performance.now() < deadline) {
    const value = await find()
    if (value) return value as Exclude<NonNullable<Value>, false>
    await sleep(pollMs)
  }
  throw new Error(`Gave up waiting until ${awaited}.`)
}
