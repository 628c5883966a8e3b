import { beforeAll, expect, it } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import type { JobQuery } from '@/lib/viewing/job-query'
import { type ComposedTrial, composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { listComparedJobs } from '../compare/compared-jobs'
import { createStoreRecorder } from '../recorder/store-recorder'
import { listEvals } from './list-evals'

const store = storeForSuite()
const RUNS: [evalName: string, trials: ComposedTrial[]][] = [
  ['shop', [{ task: 'a' }, { task: 'b', score: 0 }]],
  ['shop', [{ task: 'a' }, { task: 'b', error: 'provider_unavailable' }]],
  ['other', [{ task: 'x' }]],
  ['shop', [{ task: 'a' }, { task: 'b', unstarted: true }, { task: 'c', unstarted: true }]],
  ['shop', [{ task: 'a' }, { task: 'b', taskVersion: '2' }]],
]
const ids: string[] = []
const evals = async (query: JobQuery = {}) =>
  (await listEvals(store, { offset: 0, limit: 10, ...query })).items

beforeAll(async () => {
  for (const [day, [name, trials]] of RUNS.entries()) {
    const { id, job, steps } = composeJob(`run ${day}`, trials, day === 3 ? 'interrupted' : 'completed')
    const content_hash = `sha256:${(day === 4 ? 'b' : 'a').repeat(64)}`
    Object.assign(job, { created_at: `2026-03-0${day + 1}T12:00:00Z`, benchmark: { name, content_hash } })
    await recordAll(createStoreRecorder(store, id), steps)
    ids.push(id)
  }
})

it('groups Jobs of any name by eval, and marks a part of a run apart from a change of Tasks', async () => {
  const [shop, other] = await evals()
  expect([shop.name, shop.jobs, other.name]).toEqual(['shop', 4, 'other'])
  expect(
    shop.runs.map(({ agents: [{ score, shortfall }], tasks_changed }) => [score, shortfall, tasks_changed]),
  ).toEqual([
    [0.5, null, false],
    [1, '1 of 2 Tasks', false],
    [1, 'partial, 1 of 3 Tasks', false],
    [1, null, true],
  ])
})

it('keeps the Jobs between two moments, both included', async () => {
  const found = await evals({ since: '2026-03-02T12:00:00.000Z', until: '2026-03-03T12:00:00.000Z' })
  expect(found.map(({ runs }) => runs.map(({ id }) => id))).toEqual([[ids[2]], [ids[1]]])
})

it('compares Jobs oldest first, in whatever order they were picked', async () => {
  expect((await listComparedJobs(store, [ids[4], ids[0]])).jobs).toMatchObject([
    { id: ids[0] },
    { id: ids[4] },
  ])
})
