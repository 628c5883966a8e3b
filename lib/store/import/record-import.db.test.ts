import { expect, test } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { checkRun } from '@/lib/formats/check-run'
import { composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { findJob } from '../jobs/job-row'
import { createStoreRecorder } from '../recorder/store-recorder'
import { recordImport } from './record-import'

const store = storeForSuite()

test.each([
  { attempt: 1, ending: 'completed', warned: 0 },
  { attempt: -1, ending: 'interrupted', warned: 1 },
])('a run with a receipt of attempt $attempt ends as $ending', async ({ attempt, ending, warned }) => {
  const { steps } = composeJob(`attempt ${attempt}`, [{ task: 'a', score: 1 }], null)
  const [{ job }, ...rest] = steps.map((step) =>
    step.type === 'finish_execution' ? { ...step, receipt: { ...step.receipt, attempt } } : step,
  )
  const warnings: string[] = []
  const warn = (message: string) => void warnings.push(message)
  const run = checkRun({ job, steps: rest, ending: 'completed', finishedAt: null }, 'run.json', warn)
  await recordImport(store, run, warn)
  expect(warnings).toHaveLength(warned)
  expect((await findJob(store, job.id)).ending).toBe(ending)
})

test('an export of a Job that is still being run here leaves it running', async () => {
  const { id, job, steps } = composeJob('live', [{ task: 'a' }, { task: 'b', unstarted: true }], null)
  const runner = {
    type: 'heartbeat',
    run: 0,
    at: new Date(Date.now() + 600_000).toISOString(),
    runner: null,
  } as const
  await recordAll(createStoreRecorder(store, id), [...steps, runner])
  const cutOff = { type: 'finish_job', run: 0, at: null, ending: 'interrupted', reason: null } as const
  const exported = {
    job,
    steps: [...steps, cutOff],
    ending: 'interrupted',
    finishedAt: null,
    isOwnRecord: true,
  } as const
  await recordImport(store, exported, expect.fail)
  expect(await findJob(store, id)).toMatchObject({ ending: null, heartbeat_at: runner.at })
})
