import { beforeAll, expect, test } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { callAt, composeEpisode, stepAt, stepsUpTo } from '@/test/compose/episode'
import { storeForSuite } from '@/test/store'
import { createStoreRecorder } from '../recorder/store-recorder'
import { findMatches, getOutlineTotals, listTurns } from './read-outline'

const store = storeForSuite()
const { id, key, steps } = composeEpisode('outlined', [
  callAt(1, { text: 'I try ox.' }),
  stepAt(2, { turn: 1, action: 'guess', arguments: { word: 'ox' }, reward: 0.25 }),
  stepAt(3, { turn: 1, reward: 0.5, error: 'No such room.' }),
  callAt(4, { turn: 2, text: 'Это 100%_верно.' }),
  stepAt(5, { turn: 3, observation: `${'x'.repeat(300_000)} это 100%_ВЕРНО!` }),
  ...stepsUpTo(120)
    .slice(5)
    .map((step) => ({ ...step, turn: step.sequence - 2, error: step.sequence === 100 ? 'Locked.' : null })),
])

beforeAll(() => recordAll(createStoreRecorder(store, id), steps))

test('a turn has its first record, its action, its summed reward and its error', async () => {
  expect(await getOutlineTotals(store, key)).toEqual({ turns: 118, failed_turns: 0, errors: 2 })
  expect((await listTurns(store, key, 1)).slice(0, 3)).toEqual([
    { turn: 1, sequence: 1, label: 'guess ox', has_error: true, reward: 0.75 },
    { turn: 2, sequence: 4, label: 'Это 100%_верно.', has_error: false, reward: null },
    { turn: 3, sequence: 5, label: 'A large record', has_error: false, reward: null },
  ])
})

test('turns come a page at a time, and none past the end', async () => {
  const page = await listTurns(store, key, 51)
  expect([page[0]?.turn, page.at(-1)?.turn]).toEqual([51, 100])
  expect(await listTurns(store, key, 119)).toEqual([])
})

test('the next and the previous error go round the ends', async () => {
  const from = (at: number) => findMatches(store, key, { sought: 'errors', at })
  expect(await from(1)).toMatchObject({ count: 2, position: null, previous: 100, next: 3 })
  expect(await from(100)).toMatchObject({ position: 2, previous: 3, next: 3 })
})

test('a text is found in any case, as written, and far into a large field', async () => {
  const find = (text: string) => findMatches(store, key, { sought: { text }, at: 5 })
  expect(await find('100%_Верно')).toMatchObject({
    count: 2,
    position: 2,
    next: 4,
    excerpt: { match: '100%_ВЕРНО', after: '!' },
  })
  expect(await find('1%о')).toEqual({
    at: 5,
    count: 0,
    position: null,
    previous: null,
    next: null,
    excerpt: null,
  })
})

test('another project sees no outline', async () => {
  await expect(listTurns({ ...store, projectId: 'other' }, key, 1)).rejects.toThrow('No Trial')
})
