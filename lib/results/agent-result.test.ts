import { expect, it } from 'vitest'
import { jobToCompare } from '@/test/compose/comparison'
import { summarizeAgent } from './agent-result'

/** `changes` apply to the Trials in order. */
function summarize(played, changes = []) {
  const { id, plan, trials } = jobToCompare('j', { a: played })
  const changed = trials.map((trial, index) => ({ ...trial, ...changes[index] }))
  return summarizeAgent({ jobId: id, agent: plan.agents[0], trials: changed, range: [0, 1] })
}

it('averages within each Task first, and leaves out a Task with no value', () => {
  expect(summarize({ scores: [[1, 1, 1], 0, 'error'] })).toMatchObject({ score: 0.5, tasks: 2, trials: 5 })
})

it("counts the Agent's failure as 0 and as a failed attempt, and an infrastructure error as neither", () => {
  expect(summarize({ scores: [['error', 1, 'error']] }, [{ outcome: 'agent_failure' }])).toMatchObject({
    score: 0.5,
    pass_at_k: [0.5, 1],
    pass_hat_k: [0.5, 0],
  })
})

it('gives no pass rate where good work is only measured', () => {
  const measured = { verdict: 'measured' }
  expect(summarize({ scores: [1, 1, 0] }, [measured, measured])).toMatchObject({
    pass_at_k: [],
    pass_hat_k: [],
  })
  expect(summarize({ scores: [1, 1, 0] }, [measured]).pass_at_k).toEqual([0.5])
  expect(summarize({ scores: [0, 0] }).pass_at_k).toEqual([0])
})

it('takes latency and cost from the Trials that ran to their end', () => {
  const times = [100, 200, 300, 400, 1500, 1].map((latency_ms) => ({ latency_ms }))
  const result = summarize({ scores: [1, 1, 1, 1, 1, 'error'], cost: [1, 1, 1, 1, 6, 0] }, times)
  // The percentiles are those of R's and NumPy's default method.
  expect(result).toMatchObject({
    latency: { p50_ms: 300, p95_ms: expect.closeTo(1280, 6), mean_ms: 500, trials: 5, is_total: false },
    cost_per_trial: { value: 2, partial: false },
  })
})

it('says when a latency is only a total', () => {
  expect(summarize({ scores: [1, 1] }, [{ latency_is_total: true }]).latency.is_total).toBe(true)
})
