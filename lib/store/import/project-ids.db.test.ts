import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { harborJob, harborTrial, tauEntry } from '@/test/compose/foreign-runs'
import { grade, recordWaitingJob, waiting } from '@/test/review-jobs'
import { storeForSuite } from '@/test/store'
import { temporaryFolder } from '@/test/temporary-folder'
import { exportJobFolder } from '../export/export-job'
import { deleteJob } from '../jobs/delete-job'
import { getJobReport } from '../jobs/get-job'
import { findCurrentPlan } from '../jobs/job-row'
import { submitReview } from '../reviews/submit-review'
import { getTrial } from '../trials/get-trial'
import { openArtifact } from '../trials/open-artifact'
import { importRuns } from './import-runs'

const first = storeForSuite()
const fresh = storeForSuite()
const project = (projectId) => ({ ...first, projectId })

async function importOne(store, path) {
  const { jobs, warnings } = await importRuns(store, [path])
  return { ...(await getJobReport(store, jobs[0].id)), warnings }
}

const idsOf = (job) => [job.id, ...job.trials.map(({ id }) => id)]

test('projects hold one file apart, again adds nothing, and the first keeps its ids', async () => {
  const folder = temporaryFolder(
    harborJob('shared', [harborTrial('a__1'), harborTrial('b__1', { reward: 0 })]),
  )
  const stores = [project('second'), first, project('third')]
  const held = []
  for (const store of stores) held.push(await importOne(store, folder))
  expect(new Set(held.flatMap(idsOf)).size).toBe(9)
  expect(held.map(({ agents }) => agents[0].score)).toEqual([0.5, 0.5, 0.5])
  expect(idsOf(held[1])).toEqual(idsOf(await importOne(fresh, folder)))
  for (const [index, store] of stores.entries()) expect(await importOne(store, folder)).toEqual(held[index])

  await expect(getJobReport(first, held[0].id)).rejects.toMatchObject({ code: 'not_found' })
  await deleteJob(first, held[1].id)
  const trial_id = held[0].trials[0].id
  const [{ receipt, artifacts }] = (await getTrial(stores[0], trial_id)).executions
  expect(receipt).toMatchObject({ job_id: held[0].id, trial_id })
  const bytes = await text(await openArtifact(stores[0], { trial_id, execution_id: 0 }, artifacts[0].path))
  expect(Buffer.byteLength(bytes)).toBe(artifacts[0].size)
})

test('a run known by its content grows, shrinks and parts within its own project', async () => {
  const fileOf = (...tasks) => temporaryFolder({ 'run.json': tasks.map((task) => tauEntry(task)) })
  const store = project('second')
  await importOne(first, fileOf(1, 9))
  const { id, warnings } = await importOne(store, fileOf(1, 2))
  expect(warnings.join()).not.toContain('starts like')
  for (const tasks of [[1, 2, 3], [1]])
    expect(await importOne(store, fileOf(...tasks))).toMatchObject({ id, trials: { length: 3 } })
  const parted = await importOne(store, fileOf(1, 4))
  expect(parted.id).not.toBe(id)
  expect((await importOne(store, fileOf(1, 4))).id).toBe(parted.id)
})

test('an export is the same Job at home, and a copy with its reviews in any other project', async () => {
  const { store, jobId, ids } = await recordWaitingJob(first, 'graded', waiting('a', 'b'))
  await submitReview(store, grade(ids[0]))
  const folder = join(temporaryFolder(), 'export')
  await exportJobFolder(store, await findCurrentPlan(store, jobId), folder)
  const original = await importOne(store, folder)
  expect(original.id).toBe(jobId)

  for (const other of [first, project('second')]) {
    const copy = await importOne(other, folder)
    expect(copy.warnings).toEqual([])
    expect((await getTrial(other, copy.trials[0].id)).reviews).toMatchObject([{ feedback: 'Fair.' }])
    await submitReview(other, grade(copy.trials[1].id))
    expect((await importOne(other, folder)).id).toBe(copy.id)
  }
  expect({ ...(await getJobReport(store, jobId)), warnings: [] }).toEqual(original)
})
