import { spawnSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { importedBlobs, jobs, records, smallBlobs, trials } from '@/db/schema'
import { recordAll } from '@/lib/domain/recorder'
import { createFolderRecorder } from '@/lib/formats/job-folder/writer'
import { currentProcess } from '@/lib/system/processes'
import { jobDirectory } from '@/lib/system/settings'
import { composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { FolderSync } from '../folder-sync'
import { notingBlobs } from '../unused-blobs'
import { clearLeftovers, deleteJob } from './delete-job'
import { findJobOrNull } from './job-row'

const store = storeForSuite()

test('a deletion that is cut off has hidden its Job, and is finished later', async () => {
  const { id, steps } = composeJob(
    'large',
    Array.from({ length: 520 }, (_, at) => ({ task: `t${at}` })),
  )
  await recordAll(createFolderRecorder(jobDirectory(store.home, id)), steps)
  await new FolderSync(store, expect.unreachable).catchUp()
  expect(await store.db.$count(smallBlobs)).toBeGreaterThan(1)

  let transactions = 0
  const transaction = (work) =>
    ++transactions > 2 ? Promise.reject(new Error('Cut off.')) : store.db.transaction(work)
  const failing = { ...store, db: Object.create(store.db, { transaction: { value: transaction } }) }
  await expect(deleteJob(failing, id)).rejects.toThrow('Cut off.')
  expect(await store.db.$count(trials)).toBe(20)
  expect(await findJobOrNull(store, id)).toBeNull()

  await clearLeftovers(store)
  expect(
    await Promise.all([jobs, trials, records, smallBlobs].map((table) => store.db.$count(table))),
  ).toEqual([0, 0, 0, 0])
})

test("a killed import's blobs are collected, and a running one's are not", async () => {
  const gone = { ...currentProcess(), pid: spawnSync(process.execPath, ['--version']).pid }
  const [killed, running, unknown] = await Promise.all(['killed', 'running', 'unknown'].map(store.blobs.put))
  const stored_at = new Date().toISOString()
  await store.db.insert(importedBlobs).values([
    { importer: gone, stored_at, digests: [killed.sha256] },
    { importer: currentProcess(), stored_at, digests: [running.sha256] },
  ])
  await clearLeftovers(store)
  expect(await Promise.all([killed, running, unknown].map(({ sha256 }) => store.blobs.has(sha256)))).toEqual([
    false,
    true,
    true,
  ])
})

test('an import that fails takes its unused blobs with it', async () => {
  const { sha256 } = await store.blobs.put('failed')
  const failing = notingBlobs(store, (note) =>
    note([sha256]).then(() => Promise.reject(new Error('Failed.'))),
  )
  await expect(failing).rejects.toThrow('Failed.')
  expect(await store.blobs.has(sha256)).toBe(false)
})
