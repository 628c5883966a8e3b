import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { parseJson } from '@/lib/values/json'
import { composeEpisode, stepAt, stepsUpTo } from '@/test/compose/episode'
import { storeForSuite } from '@/test/store'
import { createStoreRecorder } from '../recorder/store-recorder'
import { openArtifact } from '../trials/open-artifact'
import { getRecordJson, listTimelineEntries } from './read-records'

const store = storeForSuite()

async function stored(name: string, records: EpisodeRecord[]) {
  const { id, key, steps } = composeEpisode(name, records)
  await recordAll(createStoreRecorder(store, id), steps)
  return key
}

test('a page starts anywhere, knows the turn before it, and is never longer than a page', async () => {
  const key = await stored('long', stepsUpTo(100).with(50, stepAt(51, { turn: 50 })))
  const entries = await listTimelineEntries(store, key, { from: 51, to: 100 })
  expect([entries[0]?.record.sequence, entries.at(-1)?.record.sequence]).toEqual([51, 90])
  expect(entries.slice(0, 2).map((entry) => entry.opens_turn)).toEqual([false, true])
})

test('a very large field is cut in a page, and whole on request', async () => {
  const record = stepAt(1, {
    observation: `\0\ud800${'x'.repeat(1_000_000)}`,
    info: { id: 107505301260286111n },
  })
  const key = await stored('large', [record])
  const [entry] = await listTimelineEntries(store, key, { from: 1, to: 1 })
  expect(entry).toMatchObject({ cut_fields: ['observation'], record: { info: record.info } })
  expect(entry?.record.observation).toBe(`\0\ud800${'x'.repeat(19_990)}…`)
  expect(parseJson(await getRecordJson(store, key, 1))).toEqual(record)
  await expect(getRecordJson(store, key, 2)).rejects.toThrow('Execution 0 has no record 2.')
})

test('an artifact is found by its recorded path alone', async () => {
  const key = await stored('files', stepsUpTo(1))
  expect(await text(await openArtifact(store, key, 'answer.txt'))).toBe('An answer.')
  await expect(openArtifact(store, key, '../answer.txt')).rejects.toThrow('has no artifact')
})

test('another project sees neither records nor artifacts', async () => {
  const key = await stored('private', stepsUpTo(1))
  const other = { ...store, projectId: 'other' }
  await expect(getRecordJson(other, key, 1)).rejects.toThrow('No Trial')
  await expect(openArtifact(other, key, 'answer.txt')).rejects.toThrow('No Trial')
})
