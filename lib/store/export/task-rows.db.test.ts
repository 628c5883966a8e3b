import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tauEntry } from '@/test/compose/foreign-runs'
import { storeForSuite } from '@/test/store'
import { temporaryFolder } from '@/test/temporary-folder'
import { importRuns } from '../import/import-runs'
import { taskRows } from './task-rows'

const store = storeForSuite()

test("a tau-bench Task's input is what the customer said first, and never their brief", async () => {
  const entry = tauEntry(1)
  const { jobs } = await importRuns(store, [join(temporaryFolder({ 'rail.json': [entry] }), 'rail.json')])
  expect(await taskRows(store, jobs[0].id, {})).toMatchObject([
    { name: 'task-1', input: entry.traj[1].content, metadata: { brief: entry.info.task.instruction } },
  ])
})
