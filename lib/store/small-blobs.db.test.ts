import { expect, test } from 'vitest'
import { smallBlobs } from '@/db/schema'
import { recordAll } from '@/lib/domain/recorder'
import { digestOfBytes } from '@/lib/values/hash'
import { composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { deleteJob } from './jobs/delete-job'
import { createStoreRecorder } from './recorder/store-recorder'
import { loadBlob } from './small-blobs'
import { readExecutions } from './trials/read-ahead'

const store = storeForSuite()

/** Around each limit, and enough of them for several packs. */
const TEXTS = [
  0,
  1,
  499,
  500,
  8_000,
  8_001,
  70_000,
  ...Array.from({ length: 40 }, (_, at) => 5_000 + at),
].map((length) => `${length} `.repeat(length).slice(0, length))

function composeWithTexts(name) {
  const { id, trials, steps } = composeJob(name, [{ task: 'a' }])
  const key = { trial_id: trials[0].id, execution_id: 0 }
  const added = [...TEXTS, 'é', 'é'].map((content, at) => ({
    type: 'add_artifact',
    ...key,
    path: `text-${at}`,
    role: 'output',
    media_type: 'text/plain',
    content,
  }))
  const end = steps.findIndex(({ type }) => type === 'finish_execution')
  const record = (some) =>
    recordAll(createStoreRecorder(store, id, undefined, { keepsSmallBlobs: true }), some)
  return { id, key, record, before: steps.slice(0, end), added, after: steps.slice(end) }
}

test('packed texts read back whole, outlive a Job that shares them, and go with the last', async () => {
  const [first, second] = [composeWithTexts('first'), composeWithTexts('second')]
  await first.record([...first.before, ...first.added, ...first.after])
  expect(await store.db.$count(smallBlobs)).toBe(6)
  // As when two processes read one folder, in batches that end at different places.
  await second.record([...second.before, ...second.added.slice(0, 20)])
  await second.record(second.added.slice(3, 12))
  await second.record([...second.added, ...second.after])

  await deleteJob(store, first.id)
  const { artifacts } = (await readExecutions(store.db, [second.key.trial_id]))(second.key)
  const read = new Map(artifacts.map(({ artifact, smallText }) => [artifact.path, String(smallText)]))
  for (const { path, content } of second.added) {
    expect(read.get(path)).toBe(content)
    expect(String(await loadBlob(store, digestOfBytes(content)))).toBe(content)
  }

  await deleteJob(store, second.id)
  expect(await store.db.$count(smallBlobs)).toBe(0)
})
