import { expect, it } from 'vitest'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { recordAll, type Step } from '@/lib/domain/recorder'
import { callAt, composeEpisode, stepAt, stepsUpTo } from '@/test/compose/episode'
import { composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { createStoreRecorder } from '../recorder/store-recorder'
import { getDivergence, listTurnRanges } from './align-episodes'
import { listDifferences } from './list-differences'

const store = storeForSuite()
const PAGE = { offset: 0, limit: 10 }

async function record<Job extends { id: string; steps: Step[] }>(job: Job) {
  await recordAll(createStoreRecorder(store, job.id), job.steps)
  return job
}
const episode = async (name: string, records: EpisodeRecord[]) =>
  (await record(composeEpisode(name, records))).key.trial_id

it('pages the shared Tasks, and takes in a changed one only when matching by name', async () => {
  const before = await record(
    composeJob('before', [{ task: 'a', score: 0 }, { task: 'b' }, { task: 'edited' }]),
  )
  const after = await record(
    composeJob('after', [{ task: 'a' }, { task: 'b' }, { task: 'edited', score: 0, taskVersion: '2' }]),
  )
  const ids = [before.id, after.id]
  const query = { pair: `${after.id}/agent`, show: 'all' as const }
  expect(await listDifferences(store, ids, query, { offset: 1, limit: 1 })).toMatchObject({
    counts: { all: 2, improvements: 1, regressions: 0 },
    items: [{ task: 'b', delta: 0 }],
  })
  expect(
    (await listDifferences(store, ids, { ...query, match: 'name', show: 'regressions' }, PAGE)).items,
  ).toMatchObject([{ task: 'edited', trials: { left: before.trials[2].id, right: after.trials[2].id } }])
  expect((await listDifferences(store, ids, { ...query, tag: 'absent' }, PAGE)).total).toBe(0)
  await expect(listDifferences(store, ids, { ...query, pair: 'nobody' }, PAGE)).rejects.toThrow(
    'no Agent "nobody"',
  )
})

it('sets a passing attempt of a lone Agent beside a failing one', async () => {
  const { id, trials } = await record(
    composeJob('alone', [{ task: 'a', score: 0 }, { task: 'a' }, { task: 'b' }]),
  )
  expect(await listDifferences(store, [id], { pair: `${id}/agent`, show: 'all' }, PAGE)).toMatchObject({
    show: 'inconsistent',
    items: [{ task: 'a', baseline: null, trials: { left: trials[1].id, right: trials[0].id } }],
  })
})

it('finds a divergence beyond the first batches, past a very large record', async () => {
  const records = stepsUpTo(1_200).with(4, stepAt(5, { observation: 'x'.repeat(2_100_000) }))
  const [left, right] = [await episode('long', records), await episode('short', records.slice(0, 1_100))]
  expect(await getDivergence(store, left, right)).toMatchObject({
    same_actions: 1_100,
    divergences: [{ by: 'action', left: { sequence: 1_101, turn: 1_101, label: 'look {}' }, right: null }],
  })
  expect((await listTurnRanges(store, left, 1_100))[99]).toEqual({ from: 1_199, to: 1_199 })
})

it.each([null, 2_000_000_000])('aligns record by record where the turn is %s', async (turn) => {
  const answers = (last: string) => [callAt(1, { turn, text: 'Hm' }), callAt(2, { turn, text: last })]
  const [left, right] = [
    await episode(`yes ${turn}`, answers('Yes')),
    await episode(`no ${turn}`, answers('No')),
  ]
  expect((await getDivergence(store, left, right)).divergences[0]).toMatchObject({
    by: 'answer',
    right: { turn: 2, label: 'No' },
  })
  expect((await listTurnRanges(store, left, 0)).slice(0, 4)).toEqual([
    null,
    { from: 1, to: 1 },
    { from: 2, to: 2 },
    null,
  ])
})
