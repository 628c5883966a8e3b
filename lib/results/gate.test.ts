import { expect, it } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { type ComposedTrial, composeJob } from '@/test/compose/job'
import { findShortfalls } from './gate'
import { JobTally } from './job-tally'

async function shortfalls(trials: ComposedTrial[], failUnder: number, minCoverage = 0.9) {
  const tally = new JobTally()
  await recordAll(tally, composeJob('gate', trials).steps)
  return findShortfalls(tally.report(), { failUnder, minCoverage })
}

it('holds every Agent to the bar, and passes one that is on it', async () => {
  const trials = [
    { agent: 'on', task: 'a', score: 0.8 },
    { agent: 'under', task: 'a', score: 0.79 },
  ]
  expect(await shortfalls(trials, 0.8)).toEqual(['under scored 0.79, under --fail-under 0.8.'])
})

it('fails when it cannot judge', async () => {
  const outage = { task: 'b', error: 'provider_unavailable' } as const
  expect(await shortfalls([outage], 0)).toEqual(['agent has no score.'])
  expect(await shortfalls([{ task: 'a' }, outage], 0.5)).toEqual([
    expect.stringContaining('only 1 of 2 Tasks'),
  ])
  expect(await shortfalls([{ task: 'a' }, outage], 0.5, 0.5)).toEqual([])
})
