import { isNotNull } from 'drizzle-orm'
import { beforeAll, expect, it } from 'vitest'
import { jobs } from '@/db/schema'
import { recordAll } from '@/lib/domain/recorder'
import type { JobQuery } from '@/lib/viewing/job-query'
import { composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { createStoreRecorder } from '../recorder/store-recorder'
import { editJob } from './edit-job'
import { findDestinations } from './find-destinations'
import { listJobs } from './list-jobs'

const store = storeForSuite()
const two = composeJob('run 2 at 50%', [{ task: 'a', score: 0.5, cost: 3, agent: 'Planner' }])
const ten = composeJob('run 10_b', [
  { task: 'a', cost: 1 },
  { task: 'b', cost: 1 },
])
const greek = composeJob('ΟΔΟΣ 日本語', [{ task: 'a', unstarted: true }], 'interrupted')
const old = composeJob('old run', [{ task: 'a' }])

const names = async (query: JobQuery) =>
  (await listJobs(store, { offset: 0, limit: 10, ...query })).items.map(({ name }) => name)

beforeAll(async () => {
  for (const [day, { id, steps }] of [two, ten, greek, old].entries()) {
    for (const step of steps)
      if (step.type === 'plan_job') step.job.created_at = `2026-03-0${day + 1}T00:00:00Z`
    await recordAll(createStoreRecorder(store, id), steps)
  }
  await editJob(store, ten.id, { tags: ['Nightly'] })
  await editJob(store, old.id, { archived: true })
})

it('totals only the Jobs on the page', async () => {
  await store.db.update(jobs).set({ totals: null })
  expect(await listJobs(store, { offset: 1, limit: 1 })).toMatchObject({
    items: [{ id: ten.id }],
    total: 3,
    choices: { sources: ['Trialbook'], tags: ['Nightly'], current: 3, archived: 1 },
  })
  expect(await store.db.$count(jobs, isNotNull(jobs.totals))).toBe(1)
})

it.each<[JobQuery, string[]]>([
  [{ q: '%' }, ['run 2 at 50%']],
  [{ q: '_' }, ['run 10_b']],
  [{ q: 'οδοσ 本' }, ['ΟΔΟΣ 日本語']],
  [{ q: 'nightly' }, ['run 10_b']],
  [{ q: 'planner test/model' }, ['run 2 at 50%']],
  [{ q: ten.id.slice(4, 10).toUpperCase() }, ['run 10_b']],
  [{ q: '\0' }, []],
  [{ status: 'interrupted' }, ['ΟΔΟΣ 日本語']],
  [{ status: 'running' }, []],
  [{ tag: 'Nightly', source: 'Trialbook' }, ['run 10_b']],
  [{ source: 'Harbor' }, []],
  [{ archived: true }, ['old run']],
  [{ order: 'asc' }, ['run 2 at 50%', 'run 10_b', 'ΟΔΟΣ 日本語']],
  [{ sort: 'name' }, ['run 2 at 50%', 'run 10_b', 'ΟΔΟΣ 日本語']],
  [{ sort: 'score' }, ['run 10_b', 'run 2 at 50%', 'ΟΔΟΣ 日本語']],
  [{ sort: 'score', order: 'asc' }, ['run 2 at 50%', 'run 10_b', 'ΟΔΟΣ 日本語']],
  [{ sort: 'spend' }, ['run 2 at 50%', 'run 10_b', 'ΟΔΟΣ 日本語']],
  [{ sort: 'trials' }, ['run 10_b', 'ΟΔΟΣ 日本語', 'run 2 at 50%']],
])('lists %j', async (query, expected) => {
  expect(await names(query)).toEqual(expected)
})

it('jumps to archived Jobs too, and to a Trial by the start of its id', async () => {
  expect((await findDestinations(store, 'run')).jobs.map(({ id }) => id)).toEqual([ten.id, two.id, old.id])
  const { id } = ten.trials[1]!
  for (const typed of [id, ` ${id.slice(4, 10)} `])
    expect((await findDestinations(store, typed)).trials).toMatchObject([{ id, job_name: 'run 10_b' }])
})
