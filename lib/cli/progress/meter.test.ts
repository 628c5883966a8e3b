import { expect, it } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { JobTally } from '@/lib/results/job-tally'
import { composeJob } from '@/test/compose/job'
import { ProgressMeter } from './meter'

it('gives counts, the spend of every execution and the time left', async () => {
  const tally = new JobTally()
  const retried = { task: 'a', cost: 0.5, retries: [{ error: 'timeout', cost: 0.25 } as const] }
  await recordAll(
    tally,
    composeJob('meter', [retried, { task: 'b', score: 0, cost: null }, { task: 'c', cost: 0 }]).steps,
  )
  const meter = new ProgressMeter({ trials: 12, simulated: false, startedAt: 0 })
  expect(meter.describe(0)).toBe(`${'░'.repeat(20)} 0/12`)
  for (const trial of tally.trials.values()) meter.add(trial)
  expect(meter.describe(30_000)).toBe(
    `${'█'.repeat(5)}${'░'.repeat(15)} 3/12 · 2 passed, 1 failed · spend at least $0.75 · about 1 min 30 s left`,
  )
})
