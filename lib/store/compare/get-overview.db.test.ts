import { expect, it } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { type ComposedTrial, composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { createStoreRecorder } from '../recorder/store-recorder'
import { getOverview, listUnlikeTasks } from './get-overview'

const store = storeForSuite()

async function record(name: string, trials: ComposedTrial[]) {
  const { id, steps } = composeJob(name, trials)
  await recordAll(createStoreRecorder(store, id), steps)
  return id
}

function tasks(stem: string, count: number, more: Partial<ComposedTrial> = {}): ComposedTrial[] {
  return Array.from({ length: count }, (_, index) => ({
    task: `${stem}${index + 1}`,
    unstarted: true,
    ...more,
  }))
}

it('counts the Tasks left out, and gives them a page at a time', async () => {
  const ids = [await record('old', tasks('t', 25)), await record('new', tasks('t', 24, { taskVersion: '2' }))]
  const [benchmark] = (await getOverview(store, ids, {})).benchmarks
  expect(benchmark).toMatchObject({
    counts: { left_out: 25 },
    left_out: [],
    changed_count: 24,
    pairs: [{ left_out: [] }],
  })
  const last = await listUnlikeTasks(store, ids, {}, { benchmark: null, list: 'left_out', page: 3 })
  expect(last.map(({ name }) => name)).toEqual(['t21', 't22', 't23', 't24', 't25'])

  const [byName] = (await getOverview(store, ids, { match: 'name' })).benchmarks
  expect(byName.counts.mismatched).toBe(24)
  expect(byName.caveats[0].text).toMatch(/^24 Tasks are matched by name/)
})

it('sets aside a baseline that is not among the Jobs', async () => {
  const id = await record('pair', [
    { agent: 'a', task: 'one' },
    { agent: 'b', task: 'one' },
  ])
  expect(await getOverview(store, [id], { baseline: 'job_gone/b' })).toMatchObject({
    query: { baseline: null },
    unknown_baseline: 'job_gone/b',
    benchmarks: [{ pairs: [{ baseline: 'a' }] }],
  })
})

it('offers every tag of the Jobs, also within a slice', async () => {
  const id = await record('tagged', [
    { task: 'x', tags: ['hard', 'maths'] },
    { task: 'y', tags: ['easy'] },
  ])
  expect((await getOverview(store, [id], { tag: 'easy' })).slices).toEqual({
    tags: ['easy', 'hard', 'maths'],
    verifiers: ['check', 'person'],
  })
})

it('offers the other Jobs that have at least half of the Tasks', async () => {
  const [monday, tuesday] = [await record('monday', tasks('n', 4)), await record('tuesday', tasks('n', 4))]
  const half = await record('half', tasks('n', 2))
  await record('rerun of one', tasks('n', 1))
  await record('edited', tasks('n', 4, { taskVersion: '2' }))
  const { benchmarks } = await getOverview(store, [monday, tuesday], {})
  expect(benchmarks[0].related_job_ids).toEqual([half])
})

it('compares no Jobs at all', async () => {
  expect(await getOverview(store, [], {})).toMatchObject({ benchmarks: [], slices: { tags: [] } })
})
