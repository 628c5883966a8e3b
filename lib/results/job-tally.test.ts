import { expect, it } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { type ComposedTrial, composeJob } from '@/test/compose/job'
import { describeDenominator } from './denominator'
import { JobTally } from './job-tally'

async function report(trials: ComposedTrial[], ending?: 'cancelled') {
  const tally = new JobTally()
  await recordAll(tally, composeJob('tally', trials, ending).steps)
  return tally.report()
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
