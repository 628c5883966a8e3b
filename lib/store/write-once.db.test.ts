import { randomUUID } from 'node:crypto'
import { sql } from 'drizzle-orm'
import { expect, test, vi } from 'vitest'
import { pageWrites } from '@/db/schema'
import { storeForSuite } from '@/test/store'
import { withdrawWrite, writeOnce } from './write-once'

const store = storeForSuite()

/** Work that has begun, and ends when it is told to. */
async function held(write) {
  let goOn
  const told = new Promise((resolve) => (goOn = resolve))
  const work = vi.fn(async (commit) => {
    await told
    if (write.canBeWithdrawn) await commit()
    return 'done'
  })
  const answer = writeOnce(store, write, work)
  await vi.waitUntil(() => work.mock.calls.length > 0)
  return { answer, work, goOn }
}

test('a repeat gets the first answer, whether it comes during the work or after it', async () => {
  const write = { key: randomUUID() }
  const { answer, work, goOn } = await held(write)
  const during = writeOnce(store, write, work)
  goOn()
  expect([await answer, await during, await writeOnce(store, write, work)]).toEqual(['done', 'done', 'done'])
  expect(work).toHaveBeenCalledTimes(1)
})

test('a key counts within its project, and the answer is not stored in clear', async () => {
  const write = { key: randomUUID() }
  expect(await writeOnce(store, write, async () => 'tbk_made_up')).toBe('tbk_made_up')
  expect(await writeOnce({ ...store, projectId: 'other' }, write, async () => 'its own')).toBe('its own')
  const stored = await store.db.select().from(pageWrites)
  expect(stored.map(({ answer }) => Buffer.from(answer ?? '', 'base64').toString()).join()).not.toContain(
    'tbk_',
  )
  expect(JSON.stringify(stored)).not.toContain(write.key)
})

test('a write that failed may be tried again, and one that gives nothing is not', async () => {
  const write = { key: randomUUID() }
  await expect(writeOnce(store, write, () => Promise.reject(new Error('No.')))).rejects.toThrow('No.')
  const work = vi.fn(async () => {})
  await writeOnce(store, write, work)
  await writeOnce(store, write, work)
  expect(work).toHaveBeenCalledTimes(1)
})

test('a write is withdrawn before it arrives or before it commits, and never after', async () => {
  const early = { key: randomUUID() }
  expect(await withdrawWrite(store, early.key)).toBe(true)
  await expect(writeOnce(store, early, async () => 'done')).rejects.toMatchObject({ code: 'conflict' })

  const slow = { key: randomUUID(), canBeWithdrawn: true }
  const { answer, work, goOn } = await held(slow)
  expect(await withdrawWrite(store, slow.key)).toBe(true)
  goOn()
  await expect(answer).rejects.toMatchObject({ code: 'conflict' })
  await expect(writeOnce(store, slow, work)).rejects.toMatchObject({ code: 'conflict' })

  const plain = { key: randomUUID() }
  const begun = await held(plain)
  expect(await withdrawWrite(store, plain.key)).toBe(false)
  begun.goOn()
  expect(await begun.answer).toBe('done')
})

test('a write whose server was lost is never done a second time', async () => {
  const write = { key: randomUUID() }
  const { work } = await held(write)
  await store.db.update(pageWrites).set({ created_at: sql`now() - interval '3 minutes'` })
  await expect(writeOnce(store, write, work)).rejects.toThrow('See whether it took effect')
  expect(work).toHaveBeenCalledTimes(1)
})
