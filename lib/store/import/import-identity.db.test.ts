import { expect, test } from 'vitest'
import { tauEntry } from '@/test/compose/foreign-runs'
import { storeForSuite } from '@/test/store'
import { temporaryFolder } from '@/test/temporary-folder'
import { importRuns } from './import-runs'
import { getJob, getJobReport } from '../jobs/get-job'
import { getTrialTrajectory } from '../trials/trial-report'

const store = storeForSuite()

async function importEntries(...entries) {
  const { jobs, warnings } = await importRuns(store, [temporaryFolder({ 'small.json': entries })])
  const { id, trials } = await getJobReport(store, jobs[0].id)
  return { id, trials, warnings, scores: trials.map(({ score }) => score) }
}

test('a run with no id is the same Job as it grows, and another when it differs', async () => {
  const [one, passed, failed] = [tauEntry(1), tauEntry(2), tauEntry(2, { reward: 0 })]
  const { id } = await importEntries(one)
  expect(await importEntries(one, failed)).toMatchObject({ id, scores: [1, 0], warnings: [] })

  const other = await importEntries(one, passed)
  expect(other).toMatchObject({ scores: [1, 1], warnings: [expect.stringContaining('a Job of its own')] })
  expect(other.id).not.toBe(id)
  expect(await importEntries(one, passed, tauEntry(3))).toMatchObject({ id: other.id, scores: [1, 1, 1] })

  expect(await importEntries(one)).toMatchObject({ id, scores: [1, 0] })
  expect((await getJob(store, id)).plan.origin.headline).toMatchObject([{ value: 0.5 }])
})

test('a stored Trial gives its trajectory', async () => {
  const { events } = await getTrialTrajectory(store, (await importEntries(tauEntry(7))).trials[0].id)
  expect(events.map(({ kind }) => kind).join(' ')).toBe('message message action tool_result message message')
})
