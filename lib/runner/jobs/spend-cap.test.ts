import { dirname } from 'node:path'
import { expect, test } from 'vitest'
import { mockModels, refuses, says } from '@/test/mocks/model'
import { runEval } from '@/test/run-eval'
import { rerunJob, resumeJob } from './local-jobs'

/** A dollar for each call. */
const PRICED = `{ name: 'a', model: 'openai/m', prices: { input: 1000, output: 0 } }`
const settingsOf = (directory: string) => ({ home: dirname(dirname(directory)) })

test('the cap holds over every run of a Job, and passes to a rerun', async () => {
  const { requests } = await mockModels({ m: [says('Hi')] })
  const { report, directory } = await runEval(`attempts: 6, concurrency: 1, agents: [${PRICED}]`, {
    maxSpendUsd: 2,
  })
  expect(report).toMatchObject({ stopped: true, agents: [{ outcomes: { scored: 2, cancelled: 4 } }] })
  expect(report).toMatchObject({
    ending_cause: { code: 'spend_cap_reached', cap_usd: 2, spent: { value: 2, estimated: true } },
    ending_reason: 'The spend cap of $2.00 was reached, with $2.00 est. spent.',
  })

  const settings = settingsOf(directory)
  await expect(resumeJob(report.id, { settings })).rejects.toMatchObject({
    cause: { code: 'spend_cap_reached' },
  })
  await expect(resumeJob(report.id, { settings, maxSpend: 1 })).rejects.toMatchObject({
    cause: { code: 'spend_cap_reached' },
  })
  expect(requests).toHaveLength(2)
  await resumeJob(report.id, { settings, maxSpend: 3 })
  await expect(resumeJob(report.id, { settings })).rejects.toMatchObject({ cause: { cap_usd: 3 } })
  expect(requests).toHaveLength(3)
  expect((await rerunJob({ jobId: report.id }, { settings })).usage.agent.calls).toBe(3)
  expect(await resumeJob(report.id, { settings, maxSpend: 'none' })).toMatchObject({
    stopped: false,
    agents: [{ outcomes: { scored: 6 } }],
  })
})

test('Trials in flight end and are scored', async () => {
  await mockModels({ m: [says('Hi')] })
  const { report } = await runEval(`attempts: 6, concurrency: 3, agents: [${PRICED}]`, { maxSpendUsd: 0.5 })
  expect(report.agents[0].outcomes).toMatchObject({ scored: 3, cancelled: 3 })
  expect(report.ending_cause).toMatchObject({ cap_usd: 0.5, spent: { value: 3 } })
})

test('no retry starts past the cap', async () => {
  await mockModels({ m: [says('Hi'), refuses(503)] })
  const harness = `async harness({ agent }) { for (;;) await agent.complete({ messages: [] }) }`
  const { report, trialOf } = await runEval(`agents: [{ ...${PRICED}, ${harness} }]`, { maxSpendUsd: 1 })
  expect([report.stopped, trialOf('a').codes]).toEqual([true, ['provider_unavailable']])
})

test('an unknown cost stops the Job, or is told when nothing is left to stop', async () => {
  await mockModels({ m: [says('Hi')] })
  const agents = `concurrency: 1, agents: [{ name: 'a', model: 'openai/m' }]`
  const { report } = await runEval(`attempts: 3, ${agents}`, { maxSpendUsd: 5 })
  expect(report).toMatchObject({
    ending_cause: { code: 'cost_unknown', cap_usd: 5, trials: 1 },
    usage: { agent: { calls: 1 } },
  })
  const events: object[] = []
  await runEval(agents, { maxSpendUsd: 5, onProgress: (event) => events.push(event) })
  expect(events.at(-1)).toEqual({ type: 'warning', message: expect.stringContaining('cannot be enforced') })
})
