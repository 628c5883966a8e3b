import { expect, it } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { type ComposedTrial, composeJob } from '@/test/compose/job'
import { describeDenominator } from './denominator'
import { JobTally } from './job-tally'
import { totalJob, totalRun } from './job-totals'
import { inFull } from './report'

async function report(trials: ComposedTrial[], ending?: 'cancelled') {
  const tally = new JobTally()
  await recordAll(tally, composeJob('tally', trials, ending).steps)
  return inFull(tally.report())
}

it('averages Task means, counts an Agent failure as 0 and leaves provider errors out', async () => {
  const { agents } = await report([
    { task: 'a', score: 1 },
    { task: 'a', score: 0.5 },
    { task: 'b', error: 'harness_failed' },
    { task: 'b', score: 1 },
    { task: 'c', error: 'provider_unavailable' },
    { task: 'c', error: 'provider_unavailable' },
  ])
  expect(agents[0]).toMatchObject({ score: 0.625, tasks: 2, pass_at_k: [0.5, 1], pass_hat_k: [0.5, 0] })
  expect(describeDenominator(agents[0]!.outcomes)).toBe(
    '3 scored and 1 Agent failure as 0 · 2 infrastructure errors left out',
  )
})

it('adds a retry to the spend, but not to the samples, the cost per Trial or the latency', async () => {
  const { agents, usage, trials } = await report([
    { task: 'a', cost: 0.25, ms: 2000, retries: [{ error: 'timeout', cost: 0.5, ms: 9000 }] },
  ])
  expect(trials).toHaveLength(1)
  expect(usage.agent).toMatchObject({ calls: 2, cost_usd: 0.75 })
  expect(agents[0]).toMatchObject({ score: 1, cost_per_trial: { value: 0.25 }, latency: { p50_ms: 2000 } })
})

it('has no score, rather than 0, when nothing was scored', async () => {
  const { agents, status } = await report([{ task: 'a', error: 'rate_limited' }])
  expect(agents[0]).toMatchObject({
    score: null,
    interval: null,
    latency: null,
    cost_per_trial: { value: null },
  })
  expect(status).toBe('failed')
})

it('cancels the Trials that had not started', async () => {
  const { status, trials } = await report([{ task: 'a' }, { task: 'b', unstarted: true }], 'cancelled')
  expect([status, ...trials.map(({ outcome }) => outcome)]).toEqual(['cancelled', 'scored', 'cancelled'])
})

it('totals a large Job in parts as it would whole, in whatever order its Trials come', async () => {
  const composed = Array.from({ length: 1_800 }, (_, n) => ({
    task: `t${Math.floor(n / 6)}`,
    agent: `a${n % 2}`,
    score: n === 1_700 ? 3 : (n % 7) / 6,
    cost: (n % 11) / 1000,
    ms: n % 13,
    ...(n % 17 === 0 && { error: 'harness_failed' as const }),
  }))
  const { steps } = composeJob('parts', composed)
  const { job: plan } = steps.find((step) => step.type === 'plan_job')!
  const tally = new JobTally()
  await recordAll(tally, steps)
  const byTask = [...tally.trials.values()]
  expect(totalRun(plan, byTask)).toMatchObject({ trials: 1_800, tasks: 300 })
  for (const trials of [byTask, byTask.toSorted((a, b) => a.attempt - b.attempt)])
    expect(totalRun(plan, trials)).toEqual(totalJob(plan, trials))
})

it('says where errors that were left out decide the order of the Agents', async () => {
  const changesOrder = async (steadyScore: number) => {
    const tally = new JobTally()
    const trials = ['a', 'b', 'c'].flatMap((task) => [
      { agent: 'flaky', task, ...(task !== 'a' && { error: 'provider_unavailable' as const }) },
      { agent: 'steady', task, score: steadyScore },
    ])
    await recordAll(tally, composeJob('order', trials).steps)
    return tally.report().errors_change_order
  }
  expect([await changesOrder(0.7), await changesOrder(0.2)]).toEqual([true, false])
})
