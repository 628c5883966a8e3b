import { expect, it } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { type ComposedTrial, composeJob } from '@/test/compose/job'
import { findShortfalls } from './gate'
import { JobTally } from './job-tally'

async function reportOf(trials: ComposedTrial[]) {
  const tally = new JobTally()
  await recordAll(tally, composeJob('gate', trials).steps)
  return tally.report()
}

async function shortfalls(trials: ComposedTrial[], failUnder: number, minCoverage = 0.9) {
  return findShortfalls(await reportOf(trials), { failUnder, minCoverage })
}

it('holds every Agent to the bar, and passes one that is on it', async () => {
  const trials = [
    { agent: 'on', task: 'a', score: 0.8 },
    { agent: 'under', task: 'a', score: 0.79 },
  ]
  expect(await shortfalls(trials, 0.8)).toEqual(['under scored 79.0%, under --fail-under 80.0%.'])
})

it('fails when it cannot judge', async () => {
  const outage = { task: 'b', error: 'provider_unavailable' } as const
  expect(await shortfalls([outage], 0)).toEqual(['agent has no score.'])
  expect(await shortfalls([{ task: 'a' }, outage], 0.5)).toEqual([
    expect.stringContaining('only 1 of 2 Tasks'),
  ])
  expect(await shortfalls([{ task: 'a' }, outage], 0.5, 0.5)).toEqual([])
})

it('gates on the pass rate, which a high score can hide', async () => {
  const report = await reportOf(['a', 'b'].map((task) => ({ task, score: 0.8 })))
  expect(report.agents).toMatchObject([{ score: 0.8, pass_rate: 0, passes: { passed: 0, failed: 2 } }])
  expect(findShortfalls(report, { failUnder: 0.5, minCoverage: 0.9 })).toEqual([])
  expect(findShortfalls(report, { minPassRate: 0.5, minCoverage: 0.9 })).toEqual([
    expect.stringContaining('0 of 2 passed'),
  ])
})

it('takes the pass rate Task by Task, and needs enough Tasks for it', async () => {
  const report = await reportOf([
    ...[1, 1, 1].map((score) => ({ task: 'a', score })),
    { task: 'b', error: 'harness_failed' },
    { task: 'c', error: 'provider_unavailable' },
  ])
  expect(report.agents).toMatchObject([{ pass_rate: 0.5, passes: { passed: 3, failed: 1, tasks: 2 } }])
  expect(findShortfalls(report, { minPassRate: 0.5, minCoverage: 0.6 })).toEqual([])
  expect(findShortfalls(report, { minPassRate: 0.5, minCoverage: 0.9 })).toEqual([
    expect.stringContaining('only 2 of 3 Tasks'),
  ])
})
