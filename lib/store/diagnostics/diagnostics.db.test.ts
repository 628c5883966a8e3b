import { appendFileSync, rmSync } from 'node:fs'
import { and, eq } from 'drizzle-orm'
import { expect, test } from 'vitest'
import { artifacts } from '@/db/schema'
import { recordAll } from '@/lib/domain/recorder'
import { findArtifactFiles } from '@/lib/formats/job-folder/artifact-files'
import { createFolderRecorder } from '@/lib/formats/job-folder/writer'
import { jobDirectory } from '@/lib/system/settings'
import { callAt, composeEpisode, stepAt, stepsUpTo } from '@/test/compose/episode'
import { composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { FolderSync } from '../folder-sync'
import { auditArtifacts } from './audit-artifacts'
import { findLeaks } from './find-leaks'
import { getDiagnosticFacts } from './get-diagnostic-facts'

const store = storeForSuite()

async function record({ id, steps }) {
  await recordAll(createFolderRecorder(jobDirectory(store.home, id)), steps)
  await new FolderSync(store, expect.unreachable).catchUp()
}

test("an artifact that changes or goes, in the store or in the Job's folder, is a fault", async () => {
  const job = composeEpisode('audited', stepsUpTo(1), 'Only here.')
  await record(job)
  const faults = async () => (await auditArtifacts(store, job.key)).faults.first
  expect(await auditArtifacts(store, job.key)).toEqual({
    count: 3,
    in_receipt: 3,
    in_folder: true,
    faults: { first: [], total: 0 },
  })

  const path = 'answer.txt'
  const file = findArtifactFiles(jobDirectory(store.home, job.id), job.key).get(path)
  const isArtifact = and(eq(artifacts.trial_id, job.key.trial_id), eq(artifacts.path, path))
  const moveTo = (place) => store.db.update(artifacts).set(place).where(isArtifact)
  appendFileSync(file, '!')
  expect(await faults()).toEqual([{ path, kind: 'file_changed' }])
  rmSync(file)
  await moveTo({ packed_at: 1 })
  expect(await faults()).toEqual([
    { path, kind: 'changed' },
    { path, kind: 'file_gone' },
  ])
  await moveTo({ packed_in: null, packed_at: null })
  rmSync(jobDirectory(store.home, job.id), { recursive: true })
  expect(await auditArtifacts(store, job.key)).toMatchObject({
    in_folder: false,
    faults: { first: [{ path, kind: 'gone' }] },
  })
})

test('errors and leaks are found across the batches of a long episode', async () => {
  const steps = stepsUpTo(1200).map((step) => (step.sequence % 200 === 0 ? { ...step, error: 'No.' } : step))
  const job = composeEpisode('long', [
    ...steps,
    stepAt(1201, { observation: 'x '.repeat(600_000), info: { code: 'K7-9921' } }),
    callAt(1202, { messages: [{ role: 'system', content: 'Use K7-9921.' }], error: 'Refused.' }),
  ])
  await record(job)
  expect((await getDiagnosticFacts(store, job.key)).errors).toEqual({
    actions: { first: [200, 400, 600, 800, 1000], total: 6 },
    calls: { first: [1202], total: 1 },
  })
  expect(await findLeaks(store, job.key)).toMatchObject({
    last_sequence: 1202,
    leaks: { first: [{ sequence: 1201, request: 1202 }] },
  })
  await expect(findLeaks(store, job.key, AbortSignal.abort())).rejects.toThrow('nobody waits')
  await expect(findLeaks(store, { ...job.key, execution_id: 1 })).rejects.toThrow('no execution 1')
})

test('only Jobs with an equal Task pin are comparable', async () => {
  const [own, same] = ['own', 'same'].map((name) => composeJob(name, [{ task: 'door' }]))
  for (const job of [own, same, composeJob('edited', [{ task: 'door', taskVersion: '2' }])]) await record(job)
  const { comparable } = await getDiagnosticFacts(store, { trial_id: own.trials[0].id, execution_id: 0 })
  expect(comparable).toEqual({ first: [{ id: same.id, name: 'same' }], total: 1, reinstructed: [] })
})
