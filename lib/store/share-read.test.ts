import { afterEach, expect, test, vi } from 'vitest'
import type { Database } from '@/db/database'
import { shareRead } from './share-read'

const newStore = () => ({ db: {} as Database, projectId: 'one' })

function counter() {
  let reads = 0
  return async () => ++reads
}

afterEach(() => vi.useRealTimers())

test('callers share a read while it is under way, and no longer', async () => {
  const [store, read] = [newStore(), counter()]
  expect(await Promise.all([shareRead(store, ['a'], read), shareRead({ ...store }, ['a'], read)])).toEqual([
    1, 1,
  ])
  expect(await shareRead(store, ['a'], read)).toBe(2)
})

test('nothing is shared across keys, projects or connections', async () => {
  const [store, read] = [newStore(), counter()]
  const results = await Promise.all([
    shareRead(store, ['a'], read),
    shareRead(store, ['b'], read),
    shareRead({ ...store, projectId: 'two' }, ['a'], read),
    shareRead(newStore(), ['a'], read),
  ])
  expect(results).toEqual([1, 2, 3, 4])
})

test('a result is kept for as long as was asked', async () => {
  vi.useFakeTimers()
  const [store, read] = [newStore(), counter()]
  const ask = () => shareRead(store, ['a'], read, 1_000)
  await ask()
  vi.advanceTimersByTime(999)
  expect(await ask()).toBe(1)
  vi.advanceTimersByTime(1)
  expect(await ask()).toBe(2)
})

test('a failure is not kept', async () => {
  const store = newStore()
  const ask = (read: () => Promise<number>) => shareRead(store, ['a'], read, 1_000)
  await expect(ask(() => Promise.reject(new Error('lost')))).rejects.toThrow('lost')
  expect(await ask(counter())).toBe(1)
})
