import { buffer } from 'node:stream/consumers'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import yauzl from 'yauzl'
import { composeJob } from '@/test/compose/job'
import { zipJobFolder } from './zip'

async function countFiles(text) {
  const { steps } = composeJob(
    'zipped',
    Array.from({ length: 6 }, (_, index) => ({ task: `task-${index}`, text })),
  )
  const zip = await promisify(yauzl.fromBuffer)(await buffer(zipJobFolder('zipped', steps)))
  return zip.entryCount
}

test('a zip that had to wait for its reader still lists every file', async () => {
  expect(await countFiles('long '.repeat(120_000))).toBe(await countFiles('short'))
})
