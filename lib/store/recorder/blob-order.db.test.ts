import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, it } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { digestOfBytes } from '@/lib/values/hash'
import { composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { temporaryFolder } from '@/test/temporary-folder'
import { getJob } from '../jobs/get-job'
import { createStoreRecorder } from './store-recorder'

const store = storeForSuite()

it('stores blobs side by side, a few at a time, and all before their rows', async () => {
  const tasks = Array.from({ length: 100 }, (_, index) => ({
    task: `task ${index}`,
    text: `${index}`,
  }))
  const { id, steps } = composeJob('side by side', tasks)
  const counts = { running: 0, most: 0, stored: 0, storedBeforeRows: 0 }
  const put: typeof store.blobs.put = async (content) => {
    counts.most = Math.max(counts.most, ++counts.running)
    await sleep(20)
    const blob = await store.blobs.put(content)
    counts.running -= 1
    counts.stored += 1
    return blob
  }
  const write = async () => void (counts.storedBeforeRows = counts.stored)
  await recordAll(createStoreRecorder({ ...store, blobs: { ...store.blobs, put } }, id, write), steps)
  expect(counts.storedBeforeRows).toBe(100)
  expect(counts.most).toBeGreaterThan(1)
  expect(counts.most).toBeLessThanOrEqual(64)
})

it('stores nothing of a batch whose blob fails', async () => {
  const { id, steps } = composeJob('no room', [{ task: 'a' }])
  const blobs = { ...store.blobs, put: () => Promise.reject(new Error('No room')) }
  await expect(recordAll(createStoreRecorder({ ...store, blobs }, id), steps)).rejects.toThrow('No room')
  await expect(getJob(store, id)).rejects.toMatchObject({ code: 'not_found' })
})

it.each([10, 1_000_001])('needs a file of %i bytes only until its step is recorded', async (size) => {
  const bytes = 'a'.repeat(size)
  const file = join(temporaryFolder({ answer: bytes }), 'answer')
  const { id, steps } = composeJob(`file of ${size}`, [{ task: 'a' }])
  const recorder = createStoreRecorder(store, id)
  for (const step of steps) {
    await recorder.record(step.type === 'add_artifact' ? { ...step, content: { file } } : step)
    if (step.type === 'add_artifact') rmSync(file)
  }
  await recorder.flush()
  expect(await text((await store.blobs.read(digestOfBytes(bytes)))!)).toBe(bytes)
})
