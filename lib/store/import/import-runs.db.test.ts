import { join } from 'node:path'
import { expect, test } from 'vitest'
import { harborJob, harborTrial, tauEntry } from '@/test/compose/foreign-runs'
import { storeForSuite } from '@/test/store'
import { temporaryFolder, writeFiles } from '@/test/temporary-folder'
import { jobs } from '@/db/schema'
import { importRuns } from './import-runs'
import { getJobReport } from '../jobs/get-job'
import { getTrial } from '../trials/get-trial'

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

test.each([
  ['unfinished', { hasResult: false }, false],
  ['other Verifiers', { result: { verifier_result: { rewards: { strict: 0 } } } }, true],
])('a copy that does not fit (%s) changes nothing in the finished Job', async (cause, trial, finished) => {
  const whole = await importOne(temporaryFolder(harborJob(cause, [harborTrial('sort__a')])))
  const early = harborJob(cause, [harborTrial('sort__a', trial)], { finished })
  expect((await importRuns(store, [temporaryFolder(early)])).warnings).toEqual([
    expect.stringContaining(cause),
  ])
  expect(await getJobReport(store, whole.id)).toEqual(whole)
})

const open = harborTrial('sort__a', { hasResult: false })
const retold = JSON.parse(
  JSON.stringify(harborTrial('sort__a')).replace(/"message":"/g, '"message":"Again: '),
)
test.each([
  ['scored again', harborTrial('sort__a'), harborTrial('sort__a', { reward: 0 }), { score: 1 }, false],
  ['replaced by a retry', open, retold, { outcome: 'pending' }, true],
  ['run anew', harborTrial('sort__a'), harborTrial('sort__b', { minute: 2 }), { score: 1 }, false],
  ['dropped', open, harborTrial('sort__b'), { outcome: 'pending' }, true],
])(
  'a Trial that its source has %s stays as it was, with a warning',
  async (name, before, after, kept, interrupted) => {
    const { id } = await importOne(temporaryFolder(harborJob(name, [before], { finished: before !== open })))
    const { warnings } = await importRuns(store, [temporaryFolder(harborJob(name, [after]))])
    expect(warnings).toEqual([expect.stringContaining('changed or dropped 1 Trial')])
    const report = await getJobReport(store, id)
    expect([report.trials[0], report.interrupted]).toMatchObject([kept, interrupted])
  },
)

test('an import that breaks off leaves no Job that looks whole', async () => {
  const folder = temporaryFolder(harborJob('broken off', [harborTrial('sort__a')]))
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
