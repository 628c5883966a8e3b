import { describe, expect, test } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { composeJob } from '@/test/compose/job'
import { corpusPath, hasCorpus } from '@/test/corpus'
import { storeForSuite } from '@/test/store'
import { importRuns } from '../import/import-runs'
import { listAnswers } from '../jobs/list-answers'
import { createStoreRecorder } from '../recorder/store-recorder'
import { browseTrials } from '../trials/list-trials'
import { getCauses } from './get-causes'
import { getHabits } from './get-habits'

const store = storeForSuite()

test("a cause is of a Trial's last execution, and filters the Job's Trials", async () => {
  const { id, trials, steps } = composeJob('causes', [
    { task: 'a', score: 0, text: ' ' },
    { task: 'b', score: 0, retries: [{ error: 'timeout' }] },
    { task: 'c', error: 'harness_failed' },
    { task: 'd' },
    { task: 'e', unstarted: true },
  ])
  await recordAll(createStoreRecorder(store, id), steps)

  const { causes } = await getCauses(store, id)
  expect(causes).toMatchObject([
    { label: 'Failed "check"', trial_ids: [trials[0].id, trials[1].id] },
    { kind: 'error', suspect: false, trial_ids: [trials[2].id] },
  ])
  const listed = (cause: string) => browseTrials(store, id, { cause, offset: 0, limit: 9 })
  expect(await listed(causes[0].id)).toMatchObject({ total: 2, items: [{ task: 'a' }, { task: 'b' }] })
  expect(await listed('gone')).toMatchObject({ total: 0, items: [] })
  expect((await listAnswers(store, [id], { cause: causes[0].id, q: 'b', page: 1 })).total).toBe(1)
  expect(await getHabits(store, id)).toEqual([
    { habit: 'empty_answer', failures: { count: 1, of: 3 }, passes: { count: 0, of: 1 } },
  ])
})

describe.skipIf(!hasCorpus)('real runs', () => {
  const open = async (path: string) => (await importRuns(store, [corpusPath(path)])).jobs[0].id

  test('half of the failures of a Harbor run never had their tests run, and none repeats an action', async () => {
    const id = await open('harbor/hard-opus-4.5')
    const { causes, without_suspects } = await getCauses(store, id)
    expect(causes.map(({ count, suspect }) => [count, suspect]).sort()).toEqual([
      [16, true],
      [8, false],
      [8, false],
      [8, false],
      [8, true],
    ])
    expect(without_suspects).toMatchObject([{ trials: 24, score: 0.25, tasks: 4 }])
    expect(await getHabits(store, id)).toEqual([])
  })

  test("tau-bench's main kinds are a missing call, wrong arguments and an unexpected call", async () => {
    const { causes } = await getCauses(store, await open('chat/tau-bench'))
    expect(causes.slice(0, 3).map(({ label, count }) => [label, count])).toEqual([
      ['An expected … was never made.', 36],
      ['The call to … differs in …', 35],
      ['A call to … was not expected.', 30],
    ])
  })
})
