import { beforeAll, expect, test } from 'vitest'
import { records } from '@/db/schema'
import { recordAll } from '@/lib/domain/recorder'
import { UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import { callAt, composeEpisode, stepAt, stepsUpTo } from '@/test/compose/episode'
import { storeForSuite } from '@/test/store'
import { createStoreRecorder } from '../recorder/store-recorder'
import { findMatches, getOutlineTotals, listStripBars, listTurns } from './read-outline'
import { updateOutdatedRecords } from './update-outdated'

const store = storeForSuite()
const { id, key, steps } = composeEpisode('outlined', [
  callAt(1, {
    text: 'I try ox.',
    started_at: '2026-03-01T10:00:00Z',
    usage: { ...UNREPORTED_CALL, input_tokens: 70, output_tokens: 5 },
  }),
  stepAt(2, { turn: 1, action: 'guess', arguments: { word: 'ox' }, reward: 0.25 }),
  stepAt(3, { turn: 1, reward: 0.5, error: 'No such room.' }),
  callAt(4, { turn: 2, text: 'Это 100%_верно.' }),
  stepAt(5, {
    turn: 3,
    started_at: '2026-03-01T10:00:09Z',
    duration_ms: 40,
    observation: `${'x'.repeat(300_000)} это 100%_ВЕРНО!`,
  }),
  ...stepsUpTo(120)
    .slice(5)
    .map((step) => ({ ...step, turn: step.sequence - 2, error: step.sequence === 100 ? 'Locked.' : null })),
])

beforeAll(() => recordAll(createStoreRecorder(store, id), steps))

test('a turn has its first record, its action, its summed reward and its error', async () => {
  expect(await getOutlineTotals(store, key)).toEqual({ turns: 118, failed_turns: 0, errors: 2 })
  expect((await listTurns(store, key, 1)).slice(0, 3)).toMatchObject([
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

test('the strip sums turns into at most a hundred bars, each of which leads to its first error', async () => {
  const bars = await listStripBars(store, key, 118)
  expect(bars).toHaveLength(59)
  expect(bars.slice(0, 3)).toMatchObject([
    { first_turn: 1, last_turn: 2, sequence: 3, errors: 1, tokens: 75, ms: 9_000 },
    { first_turn: 3, last_turn: 4, sequence: 5, errors: 0, tokens: null, ms: 40 },
    { first_turn: 5, last_turn: 6, sequence: 7, errors: 0, tokens: null, ms: null },
  ])
})

test('records that an earlier release stored come to have the columns of new ones', async () => {
  const readAll = () => store.db.select().from(records).orderBy(records.sequence)
  const fresh = await readAll()
  await store.db
    .update(records)
    .set({ is_outdated: true, search_text: '', started_ms: null, duration_ms: null, tokens: null })
  await updateOutdatedRecords(store)
  expect(await readAll()).toEqual(fresh)
})

test('another project sees no outline', async () => {
  await expect(listTurns({ ...store, projectId: 'other' }, key, 1)).rejects.toThrow('No Trial')
})
