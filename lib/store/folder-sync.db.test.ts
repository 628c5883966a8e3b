import { spawnSync } from 'node:child_process'
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { JobFolderReader } from '@/lib/formats/job-folder/reader'
import { createFolderRecorder } from '@/lib/formats/job-folder/writer'
import { currentProcess } from '@/lib/system/processes'
import { jobDirectory } from '@/lib/system/settings'
import { composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { FolderSync } from './folder-sync'
import { getJob } from './jobs/get-job'
import { createStoreRecorder } from './recorder/store-recorder'
import { getTrial } from './trials/get-trial'
import { getTrialReport } from './trials/trial-report'

const store = storeForSuite()

it('follows a folder as it grows, across processes that come and go', async () => {
  const { id, trials, steps } = composeJob('growing', [{ task: 'a' }, { task: 'b', score: 0 }])
  const folder = createFolderRecorder(jobDirectory(store.home, id))
  const afterFirstRecord = steps.findIndex((step) => step.type === 'append_records') + 1
  const catchUp = () => new FolderSync(store, (warning) => expect.fail(warning)).catchUp()

  await recordAll(folder, steps.slice(0, afterFirstRecord))
  await catchUp()
  expect((await getTrial(store, trials[0]!.id)).executions).toMatchObject([
    { status: 'running', record_count: 1 },
  ])

  await recordAll(folder, steps.slice(afterFirstRecord))
  await Promise.all([catchUp(), catchUp()])
  expect(await getJob(store, id)).toMatchObject({ status: 'succeeded', totals: { agents: [{ score: 0.5 }] } })
  const { executions } = await getTrialReport(store, trials[0]!.id)
  expect(executions[0]!.artifacts.find(({ name }) => name === 'episode.jsonl')!.path).toBe(
    join(jobDirectory(store.home, id), 'trials', trials[0]!.id, 'executions/0/artifacts/episode.jsonl'),
  )
})

it('does not show a finished Job as interrupted while its folder is half read', async () => {
  const { id, steps } = composeJob('backlog', [{ task: 'a' }])
  await recordAll(createFolderRecorder(jobDirectory(store.home, id)), steps)
  const recorder = createStoreRecorder(store, id)
  for await (const step of new JobFolderReader(jobDirectory(store.home, id)).newSteps()) {
    if (step.type === 'finish_execution') break
    await recorder.record(step)
  }
  await recorder.flush()
  expect(await getJob(store, id)).toMatchObject({ status: 'running', interrupted: false })
})

it('calls a Job interrupted when its runner is gone, but not if that finished the folder first', async () => {
  const { id, trials, steps } = composeJob('exited', [{ task: 'a' }])
  const folder = createFolderRecorder(jobDirectory(store.home, id))
  const runner = { ...currentProcess(), pid: spawnSync(process.execPath, ['--version']).pid }
  const heartbeat = { type: 'heartbeat', run: 0, at: new Date().toISOString(), runner } as const
  await recordAll(folder, [...steps.slice(0, -1), heartbeat])
  await new FolderSync(store, (warning) => expect.fail(warning)).readFolder(id)
  expect(await getJob(store, id)).toMatchObject({ status: 'running', interrupted: true })

  await recordAll(folder, steps.slice(-1))
  expect(await getJob(store, id)).toMatchObject({ status: 'running', interrupted: false })
  expect((await getTrial(store, trials[0]!.id)).job.interrupted).toBe(false)
})

it('warns once of a damaged folder, and still reads the others', async () => {
  const [damaged, whole] = [composeJob('damaged', [{ task: 'a' }]), composeJob('whole', [{ task: 'a' }])]
  for (const { id, steps } of [damaged, whole])
    await recordAll(createFolderRecorder(jobDirectory(store.home, id)), steps)
  appendFileSync(join(jobDirectory(store.home, damaged.id), 'events.jsonl'), 'not JSON\n')
  const warnings: string[] = []
  const sync = new FolderSync(store, (warning) => warnings.push(warning))
  await sync.catchUp()
  await sync.catchUp()
  expect(warnings).toEqual([expect.stringContaining('events.jsonl')])
  expect((await getJob(store, whole.id)).status).toBe('succeeded')
})

it('keeps the Trials on both sides of a damaged one, and takes that in once it is restored', async () => {
  const { id, trials, steps } = composeJob('power cut', [{ task: 'a' }, { task: 'b' }, { task: 'c' }])
  await recordAll(createFolderRecorder(jobDirectory(store.home, id)), steps)
  const file = join(jobDirectory(store.home, id), 'trials', trials[1]!.id, 'executions/0/result.json')
  const whole = readFileSync(file)
  writeFileSync(file, '')
  const warnings: string[] = []
  const catchUp = () => new FolderSync(store, (warning) => warnings.push(warning)).catchUp()

  await catchUp()
  expect(warnings).toContainEqual(expect.stringContaining(file))
  expect(await getJob(store, id)).toMatchObject({ interrupted: true, totals: { statuses: { succeeded: 2 } } })

  writeFileSync(file, whole)
  await catchUp()
  expect(await getJob(store, id)).toMatchObject({
    status: 'succeeded',
    totals: { statuses: { succeeded: 3 } },
  })
})
