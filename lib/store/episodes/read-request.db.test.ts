import { expect, test } from 'vitest'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { recordAll } from '@/lib/domain/recorder'
import { callAt, composeEpisode, stepAt } from '@/test/compose/episode'
import { storeForSuite } from '@/test/store'
import { createStoreRecorder } from '../recorder/store-recorder'
import { listTimelineEntries } from './read-records'
import { getRequestPage } from './read-request'

const store = storeForSuite()
const said = (content: string) => [{ role: 'user', content }]
const callsFrom = (first: number, count: number) =>
  Array.from({ length: count }, (_, at) =>
    callAt(first + at, { messages: said(`Said ${at}`), messages_offset: at }),
  )

async function stored(name: string, records: EpisodeRecord[]) {
  const { id, key, steps } = composeEpisode(name, records)
  await recordAll(createStoreRecorder(store, id), steps)
  return key
}

test('a long request is read in pages, with a very large message cut', async () => {
  const key = await stored('paged', [
    ...callsFrom(1, 50),
    callAt(51, { messages: said('x'.repeat(50_000)), messages_offset: 50 }),
    stepAt(52),
  ])
  const page = await getRequestPage(store, key, { sequence: 51, from: 5 })
  expect(page.messages.map(({ message }) => message.content)).toEqual(
    Array.from({ length: 20 }, (_, at) => `Said ${at + 5}`),
  )
  const end = await getRequestPage(store, key, { sequence: 51, from: 49 })
  expect(end.messages).toMatchObject([
    { record: 50, is_cut: false },
    { record: 51, is_cut: true },
  ])
  await expect(getRequestPage(store, key, { sequence: 52, from: 0 })).rejects.toThrow('not a model call')
  await expect(
    getRequestPage({ ...store, projectId: 'other' }, key, { sequence: 1, from: 0 }),
  ).rejects.toThrow('No Trial')
})

test('an observation is traced past its page, and a search that stops short says where', async () => {
  const key = await stored('traced', [stepAt(1, { observation: 'Said 60' }), stepAt(2), ...callsFrom(3, 150)])
  const entries = await listTimelineEntries(store, key, { from: 1, to: 3 })
  expect(entries.map(({ delivery }) => delivery)).toEqual([
    { state: 'reached', record: 63, turn: 63 },
    { state: 'not_found_by', record: 103 },
    null,
  ])
})

test('a page knows how deep its subagents are, though they started before it', async () => {
  const key = await stored('nested', [
    stepAt(1),
    stepAt(2, { parent: 1 }),
    stepAt(3, { parent: 2 }),
    stepAt(4, { parent: 2 }),
    stepAt(5),
  ])
  const entries = await listTimelineEntries(store, key, { from: 4, to: 5 })
  expect(entries.map(({ depth }) => depth)).toEqual([2, 0])
})
