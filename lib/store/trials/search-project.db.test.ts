import { beforeAll, expect, test } from 'vitest'
import { tasks } from '@/db/schema'
import { recordAll } from '@/lib/domain/recorder'
import { composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { createStoreRecorder } from '../recorder/store-recorder'
import { browseTrials } from './list-trials'
import { searchProject } from './search-project'

const store = storeForSuite()
const older = composeJob('older', [
  { task: 'Éclair' },
  { task: 'bun', text: 'A Zebra came.' },
  { task: 'tart' },
])
const newer = composeJob(
  'newer',
  Array.from({ length: 260 }, (_, index) => ({ task: `t${index}`, ...(index === 259 && { text: 'zebra' }) })),
)
const foreign = composeJob('foreign', [{ task: 'zebra' }])

beforeAll(async () => {
  newer.job.created_at = '2026-04-01T00:00:00.000Z'
  const tart = older.steps.find(({ type }) => type === 'plan_trials').tasks[2]
  Object.assign(tart, {
    input: { ask: `${'x '.repeat(500)}"ΟΔΟΣ"` },
    expected: 'Plum',
    metadata: { oven: 'Gas' },
  })
  for (const { id, steps } of [older, newer]) await recordAll(createStoreRecorder(store, id), steps)
  await recordAll(createStoreRecorder({ ...store, projectId: 'other' }, foreign.id), foreign.steps)
})

test("finds text in each of the project's Jobs, newest first", async () => {
  expect(await searchProject(store, { q: 'ZEBRA' }, Infinity)).toMatchObject({
    complete: true,
    job_count: 2,
    jobs: [
      { name: 'newer', matching: 1, searched: 260, trials: [{ task: 't259' }] },
      {
        name: 'older',
        matching: 1,
        trials: [{ task: 'bun', match: { sequence: 1, excerpt: { match: 'Zebra' } } }],
      },
    ],
  })
})

test.each([
  ['éclair', 'Éclair'],
  ['"οδος"', 'tart'],
  ['plum', 'tart'],
  ['oven: gas', 'tart'],
])(
  "finds %s in a Task, as the Job's own list does, also in one that an earlier release stored",
  async (q, task) => {
    const found = [{ task, match: { in_task: true } }]
    for (const find of [
      async () => (await searchProject(store, { q }, Infinity)).jobs.flatMap(({ trials }) => trials),
      async () => (await browseTrials(store, older.id, { q, offset: 0, limit: 9 })).items,
    ]) {
      expect(await find()).toMatchObject(found)
      await store.db.update(tasks).set({ search_text: null })
    }
  },
)

test('says where it did not look when time runs out, and can go on', async () => {
  expect(await searchProject(store, { q: 'zebra' }, 0)).toMatchObject({
    complete: false,
    searched: 1,
    jobs: [{ name: 'newer', matching: 0, searched: 250, trial_count: 260 }],
  })
  expect(await searchProject(store, { q: 'zebra', skip: 1 }, 0)).toMatchObject({
    complete: false,
    skipped: 1,
    jobs: [{ name: 'older', matching: 1 }],
  })
})
