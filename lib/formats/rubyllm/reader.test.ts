import { join } from 'node:path'
import { expect, test } from 'vitest'
import { assessTrial } from '@/lib/domain/scoring/assessment'
import { costOf, NO_USAGE } from '@/lib/domain/spend/usage'
import { latencyOf } from '@/lib/domain/trial/execution'
import { evaluation, rubyReport, rubyTrial } from '@/test/compose/rubyllm-runs'
import { readRun } from '@/test/read-run'
import { runEval } from '@/test/run-eval'
import { temporaryFolder } from '@/test/temporary-folder'
import { toPortableTrial } from './portable-trial'

const read = (document) => readRun(join(temporaryFolder({ 'report.json': document }), 'report.json'))
const graded = (...given: Parameters<typeof evaluation>) => ({ evaluations: [evaluation(...given)] })
const raised = (name: string) => ({ error: { class: name, message: 'Oh' }, evidence: null, evaluations: [] })
const choice = evaluation('measured', { type: 'choice', choice: 'warm' }, { name: 'tone' })

test.each([
  ['passed', {}, 1, 'scored'],
  ['failed', graded('failed', false), 0, 'scored'],
  ['failed', { assertion_count: 2, assertion_failure: 'Expected 3' }, 0.5, 'scored'],
  ['passed', { assertion_count: 2, evaluations: [] }, 1, 'scored'],
  ['unassessed', graded('unassessed', {}), null, 'unscored'],
  ['measured', { evaluations: [] }, null, 'unscored'],
  ['measured', graded('measured', { type: 'probability', probability: 0.7 }), 0.7, 'scored'],
  [
    'passed',
    graded('passed', { type: 'score', score: 3, levels: [...'abcde'] }, { minimum: 3 }),
    0.75,
    'scored',
  ],
  ['measured', { evaluations: [evaluation('passed', true), choice] }, 1, 'scored'],
  ['error', graded('error', {}, { error: { class: 'KeyError' } }), null, 'infrastructure_error'],
  ['error', { error: { class: 'IOError', message: 'In teardown' } }, null, 'infrastructure_error'],
  ['error', raised('RubyLLM::RateLimitError'), null, 'infrastructure_error'],
  ['error', raised('NoMethodError'), null, 'agent_failure'],
])('the status %s is the verdict: %j', async (verdict, rest, score, outcome) => {
  const { results, warnings } = await read(rubyReport([rubyTrial('oslo', verdict, rest)]))
  expect(assessTrial(results[0].status, results[0])).toEqual({ verdict, score, outcome })
  expect(warnings).toEqual([])
})

test('a report gives its transcript, its duration, its pass rate, and the two spends apart', async () => {
  const second = rubyTrial('oslo', 'failed', { repetition: 2, ...graded('failed', false) })
  const { job, tasks, records, results, steps } = await read(rubyReport([rubyTrial('oslo'), second]))
  expect(job).toMatchObject({
    attempts: 2,
    agents: [{ model: 'small' }],
    origin: { headline: [{ value: 0.5 }] },
  })
  expect(tasks).toMatchObject([{ name: 'oslo', expected: 'Yes', verifiers: ['correctness'] }])
  expect(records[2]).toMatchObject({ action: 'weather', arguments: { city: 'Oslo' }, observation: '2 °C' })
  expect(results[0]).toMatchObject({
    output: 'Yes, 2 °C.',
    usage: { input_tokens: 150, cached_input_tokens: 100, output_tokens: 7, cost_usd: 0.25 },
    verifier_results: [{ usage: { input_tokens: 300, output_tokens: 12, cost_usd: 0.5 } }],
  })
  expect(latencyOf(steps.at(-1).receipt)).toEqual({ ms: 2500, is_total: true })
})

test.each([
  ['components without a total', { task_cost: { input: 0.125 } }, null],
  ['nothing', { task_cost: {}, task_tokens: {} }, null],
  ['the earlier shape', { task_tokens: undefined, evaluator_tokens: undefined }, 0.25],
])('a cost from %s is never whole', async (_, rest, value) => {
  const { results } = await read(rubyTrial('oslo', 'passed', rest))
  expect(costOf(results[0].usage)).toMatchObject({ value, partial: true })
})

test('a broken Trial is named by its line, and the rest come in', async () => {
  const text = JSON.stringify(
    rubyReport([rubyTrial('say "[hi]"'), { status: 'lost' }, rubyTrial('bergen')]),
    null,
    2,
  )
  const { trials, warnings } = await read(text)
  const line = text.split('\n').findIndex((each) => each.includes('"lost"'))
  expect(trials).toHaveLength(2)
  expect(warnings).toEqual([expect.stringContaining(`report.json, line ${line}: case: `)])
})

test('a record of our own comes back with the same verdict, score, tokens and cost', async () => {
  const { trialOf } = await runEval(`
    agents: [{ name: 'answers', harness: () => 'Hi' }, { name: 'crashes', harness() { throw new Error('No') } }],
    verifiers: [
      { name: 'polite', assertions: ({ output }, assert) => assert.ok(output) },
      { name: 'brief', weight: 3, minimum: 0.75, check: () => 0.5 },
    ],`)
  const tokens = { calls: 2, input_tokens: 50, cached_input_tokens: 20, output_tokens: 5 }
  const spends = [
    { cost_usd: 0.25 },
    { cost_usd: 0.25, calls_missing_cost: 1, calls_missing_tokens: 1 },
    { estimated_cost_usd: 0.5, calls_missing_cost: 2 },
    { estimated_cost_usd: 0.5, calls_missing_cost: 2, calls_missing_estimate: 1 },
  ]
  const recordOf = (result, receipt) =>
    toPortableTrial({
      task: { name: 'one' },
      trial: { attempt: 1 },
      executions: [{ result, receipt }],
      evidence: null,
    })
  for (const { result, receipt, verdict, score, outcome } of ['answers', 'crashes'].map(trialOf)) {
    for (const spend of spends) {
      const record = recordOf({ ...result, usage: { ...NO_USAGE, ...tokens, ...spend } }, receipt)
      const back = (await read(record)).steps.at(-1)
      expect(assessTrial(back.result.status, back.result)).toEqual({ verdict, score, outcome })
      expect(recordOf(back.result, back.receipt)).toEqual(record)
    }
  }
})

test("a key in a case's metadata is masked in the Task and in the original", async () => {
  const metadata = { region: 'north', api_key: 'f3a9c1d7e5b2408c9a6d1e7f' }
  const trial = rubyTrial('oslo')
  const { tasks, steps, warnings } = await read(rubyReport([{ ...trial, case: { ...trial.case, metadata } }]))
  expect(tasks[0].metadata).toEqual({ region: 'north', api_key: '[masked on import]' })
  expect(JSON.stringify(steps)).not.toContain(metadata.api_key)
  expect(warnings).toEqual([expect.stringContaining('masked')])
})
