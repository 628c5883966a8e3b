import { expect, it } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { createStoreRecorder } from '../recorder/store-recorder'
import { openStoredJob } from '../rescore/open-stored-job'

const store = storeForSuite()

async function storeJob(name: string, link?) {
  const { id, job, steps } = composeJob(name, [{ task: 'task' }])
  job.link = link ? { kind: 'rescore', trial_id: null, ...link } : null
  await recordAll(createStoreRecorder(store, id), steps)
  return id
}

it('knows of a tuning in every Job that shares the grades, and in no other', async () => {
  const original = await storeJob('original')
  const rescore = await storeJob('rescore', { job_id: original })
  const reuse = await storeJob('reuse', { job_id: original, kind: 'reuse' })
  const second = await storeJob('second rescore', { job_id: rescore })
  const rerun = await storeJob('rerun', { job_id: rescore, kind: 'rerun' })
  await storeJob('version', { job_id: rescore, tuned: ['check'] })

  const jobs = await Promise.all(
    [original, rescore, reuse, second, rerun].map((id) => openStoredJob(store, id)),
  )
  expect(jobs.map(({ tried }) => tried!.map(({ name }) => name))).toEqual([
    ['check'],
    ['check'],
    ['check'],
    ['check'],
    [],
  ])
})
