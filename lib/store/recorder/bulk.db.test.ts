import { asc, eq } from 'drizzle-orm'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { smallBlobs, tasks } from '@/db/schema'
import { recordAll } from '@/lib/domain/recorder'
import { composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { insertNew, upsert } from './bulk'
import { createStoreRecorder } from './store-recorder'

const store = storeForSuite()

it('gives back every cell as it went in, and tells an empty text from none', async () => {
  const { job, steps } = composeJob('cells', [{ task: 'a' }])
  await recordAll(createStoreRecorder(store, job.id), steps)
  const read = () =>
    store.db.select().from(tasks).where(eq(tasks.job_id, job.id)).orderBy(asc(tasks.position))
  const [{ position, ...task }] = await read()
  const text = fc.string({ unit: fc.constantFrom(...'~,"\\{} \né😀', 'NULL') })
  const cells = fc.record({
    search_text: fc.option(text, { freq: 3 }),
    tags: fc.array(text, { maxLength: 2 }),
  })
  const property = fc.asyncProperty(fc.array(cells, { minLength: 1, maxLength: 4 }), async (some) => {
    const rows = some.map((each, index) => ({ ...task, ...each, name: `row ${index}` }))
    await upsert(store.db, tasks, rows, {
      key: [tasks.job_id, tasks.name],
      replace: [tasks.search_text, tasks.tags],
    })
    expect((await read()).slice(1, rows.length + 1)).toMatchObject(rows)
  })
  await fc.assert(property, { seed: 1, numRuns: 30, examples: [[[{ search_text: '', tags: [] }]]] })
})

it('keeps bytes', async () => {
  const row = { sha256: 'bytes', content: Buffer.from([0, 92, 126, 255]), is_compressed: false }
  await insertNew(store.db, smallBlobs, [row])
  expect(await store.db.select().from(smallBlobs).where(eq(smallBlobs.sha256, 'bytes'))).toEqual([row])
})
