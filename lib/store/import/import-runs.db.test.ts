import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { harborJob, harborTrial, tauEntry } from '@/test/compose/foreign-runs'
import { storeForSuite } from '@/test/store'
import { temporaryFolder, writeFiles } from '@/test/temporary-folder'
import { jobs } from '@/db/schema'
import { importRuns } from './import-runs'
import { editJob } from '../jobs/edit-job'
import { getJobReport } from '../jobs/get-job'
import { listJobs } from '../jobs/list-jobs'
import { browseTrials } from '../trials/list-trials'
import { getTrial } from '../trials/get-trial'
import { getTrialReport } from '../trials/trial-report'

const store = storeForSuite()

async function importOne(path) {
  const report = await importRuns(store, [path])
  return getJobReport(store, report.jobs[0].id)
}

test('a run in a moved folder is the same Job', async () => {
  const files = harborJob('moved', [harborTrial('sort__a'), harborTrial('sort__b', { reward: 0 })])
  const first = await importOne(temporaryFolder(files))
  expect(first.agents).toMatchObject([{ name: 'small (shell)', score: 0.5 }])
  expect(await importOne(temporaryFolder(files))).toEqual({
    ...first,
    source: { ...first.source, name: expect.any(String) },
  })
})

test('every original is kept byte for byte, and has a path that can be read', async () => {
  const originals = {
    'agent/long.log': 'A line of a log, with \0 and é.\n'.repeat(5_000),
    'agent/short.log': 'Done.',
    'agent/bytes.bin': Buffer.from([0xff, 0xfe, 0]),
  }
  const folder = temporaryFolder(harborJob('originals', [harborTrial('sort__a')]))
  writeFiles(join(folder, 'sort__a'), originals)
  const { executions } = await getTrialReport(store, (await importOne(folder)).trials[0].id)
  const kept = new Map(executions[0].artifacts.map(({ name, path }) => [name, readFileSync(path)]))
  for (const [name, content] of Object.entries(originals))
    expect(kept.get(name)).toEqual(Buffer.from(content))
})

test('a run that has grown ends up as if it had been imported whole', async () => {
  const early = harborJob('grown', [harborTrial('sort__a', { hasResult: false })], { finished: false })
  const folder = temporaryFolder(early)
  const before = await importOne(folder)
  expect(before).toMatchObject({
    interrupted: true,
    trials: [{ outcome: 'pending', agent: 'alias (Shell)' }],
  })

  writeFiles(folder, harborJob('grown', [harborTrial('sort__a', { minute: 2 }), harborTrial('sort__b')]))
  const after = await importOne(folder)
  expect(after).toMatchObject({ id: before.id, status: 'succeeded', interrupted: false })
  expect(after.trials.map(({ agent, attempt, score }) => [agent, attempt, score])).toEqual([
    ['small (shell)', 2, 1],
    ['small (shell)', 1, 1],
  ])
  const { task, executions } = await getTrial(store, before.trials[0].id)
  expect(task.metadata.task_checksum).toBe('checksum of sort')
  expect(executions).toMatchObject([{ record_count: 3 }])
})

test('importing an archived Job says that it is archived', async () => {
  const folder = temporaryFolder(harborJob('shelved', [harborTrial('sort__a')]))
  await editJob(store, (await importOne(folder)).id, { archived: true })
  expect((await importRuns(store, [folder])).warnings).toEqual([expect.stringContaining('is archived')])
})

test('the metadata of a run, and of an attempt, can be searched', async () => {
  const files = harborJob('described', [harborTrial('sort__a')])
  const { id } = await importOne(
    temporaryFolder({ ...files, 'config.json': { ...files['config.json'], region: 'Patagonia' } }),
  )
  expect((await listJobs(store, { q: 'patagonia', offset: 0, limit: 9 })).items).toMatchObject([{ id }])
  const chat = await importOne(
    temporaryFolder({
      'chat.json': { messages: [{ role: 'user', content: 'Hello.' }], ticket_id: 'T-4711' },
    }),
  )
  const { items } = await browseTrials(store, chat.id, { q: 't-4711', offset: 0, limit: 9 })
  expect(items).toMatchObject([{ match: { in_metadata: true } }])
})

test('an import that breaks off leaves no Job that looks whole', async () => {
  const folder = temporaryFolder(harborJob('broken off', [harborTrial('sort__a')]))
  writeFiles(folder, { 'sort__a/agent/screen.png': Buffer.from([0x89, 0x50]) })
  const full = {
    ...store,
    blobs: { ...store.blobs, put: () => Promise.reject(new Error('The disk is full')) },
  }
  let id = ''
  await expect(importRuns(full, [folder], { onJob: (job) => (id = job.id) })).rejects.toThrow('disk is full')
  expect(await getJobReport(store, id)).toMatchObject({ status: 'running', trials: [{ outcome: 'pending' }] })
  expect(await importOne(folder)).toMatchObject({ status: 'succeeded' })
})

test('nothing is stored when one of the paths holds no run', async () => {
  const good = temporaryFolder(harborJob('never stored', [harborTrial('sort__a')]))
  const before = await store.db.select().from(jobs)
  await expect(importRuns(store, [good, temporaryFolder({ 'notes.txt': 'hello' })])).rejects.toThrow(
    'Looked for',
  )
  expect(await store.db.select().from(jobs)).toEqual(before)
})

test('a run that cannot be read is a warning beside others, and an error alone', async () => {
  const cut = JSON.stringify([tauEntry(1)], null, 2).slice(0, -30)
  const folder = temporaryFolder({ 'cut.json': cut, 'whole.json': [tauEntry(2)] })
  expect(await importRuns(store, [folder])).toMatchObject({
    jobs: [{ name: 'whole' }],
    warnings: [expect.stringMatching(/cut\.json, line \d+: .*cut off/)],
  })
  await expect(importRuns(store, [join(folder, 'cut.json')])).rejects.toThrow('cut off')
})
