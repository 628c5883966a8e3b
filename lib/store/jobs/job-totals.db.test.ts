import { expect, it, onTestFinished, vi } from 'vitest'
import { recordAll, type Step } from '@/lib/domain/recorder'
import { composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { createStoreRecorder } from '../recorder/store-recorder'
import { getJob } from './get-job'

const store = storeForSuite()

it.each([
  [10, 'at once', 1],
  [4_000, 'when it has ended', undefined],
])('counts the new Trial of a live Job of %i %s', async (size, _when, countedWhileLive) => {
  const { id, trials, steps } = composeJob(`live ${size}`, [{ task: 'a' }])
  const record = (batch: Step[]) => recordAll(createStoreRecorder(store, id), batch)
  const firstMove = steps.findIndex(({ type }) => type === 'set_status')
  const waiting = Array.from({ length: size }, (_, index) => ({ ...trials[0]!, id: `trl_${size}_${index}` }))
  await record([
    ...steps.slice(0, firstMove),
    { type: 'plan_trials', tasks: [], trials: waiting },
    { type: 'heartbeat', run: 0, at: new Date(Date.now() + 600_000).toISOString(), runner: null },
  ])
  // Its size is known from its first count.
  await getJob(store, id)
  // What is kept now stays kept, however slow the machine.
  vi.useFakeTimers({ toFake: ['setTimeout'] })
  onTestFinished(() => void vi.useRealTimers())
  const before = await getJob(store, id)

  await record(steps.slice(firstMove, -1))
  const live = await getJob(store, id)
  expect(live.totals.statuses.succeeded).toBe(countedWhileLive)
  expect(live.revision - before.revision).toBe(countedWhileLive ?? 0)

  await record(steps.slice(-1))
  expect((await getJob(store, id)).totals.statuses.succeeded).toBe(1)
})
