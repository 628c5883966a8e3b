import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { formatTotalCost } from '@/lib/domain/spend/format-amount'
import { costOf } from '@/lib/domain/spend/usage'
import { findJobPlan } from '@/lib/formats/job-folder/documents'
import { JobFolderReader } from '@/lib/formats/job-folder/reader'
import { httpHarness } from '@/lib/sdk'
import { mockService } from '@/test/mocks/service'
import { COUNTER, runEval } from '@/test/run-eval'
import { resumeJob } from '../../jobs/local-jobs'

const add = (by: number) => ({
  id: 'c',
  type: 'function',
  function: { name: 'add', arguments: `{"by":${by}}` },
})

async function runOn(answer: Parameters<typeof mockService>[0], properties = '', options = '') {
  const service = await mockService(answer, options)
  const run = await runEval(`agents: [${service.agent}], ${properties}`)
  return { ...service, ...run, trial: run.trialOf('service'), plan: findJobPlan(run.directory)!.agents[0] }
}

test('posts the input alone, and records the output, the new messages and the usage', async () => {
  const { requests, trial } = await runOn(({ messages }) => ({
    output: { greeting: 'Hey' },
    messages: [
      { role: 'system', content: 'Be brief.' },
      ...messages,
      { role: 'assistant', content: null, tool_calls: [add(1)] },
      { role: 'tool', content: '1', tool_call_id: 'c' },
      { role: 'assistant', content: 'Hey', tool_calls: null },
    ],
    usage: { input_tokens: 30, output_tokens: 4, cost_usd: 0.25 },
  }))
  const messages = [{ role: 'user', content: 'Hello?' }]
  expect(requests).toEqual([
    { conversation_id: expect.any(String), input: 'Hello?', instructions: '', messages, tools: [] },
  ])
  expect(trial.result).toMatchObject({ output: { greeting: 'Hey' }, stop_reason: 'agent_response', turns: 1 })
  expect(trial.records.slice(1)).toMatchObject([
    { kind: 'message', role: 'system' },
    { kind: 'model.call', reconstructed: true, tool_calls: [add(1)] },
    { kind: 'message', role: 'tool' },
    { kind: 'model.call', text: 'Hey' },
  ])
  expect(trial.usage.agent).toMatchObject({ calls: 2, input_tokens: 30, output_tokens: 4 })
  expect(costOf(trial.usage.agent)).toEqual({ value: 0.25, partial: false, estimated: false })
})

test('a cost that was not reported is unknown, and one that was in part is a lower bound', async () => {
  const silent = await runOn(() => ({ output: 'Hi' }))
  expect(costOf(silent.trial.usage.agent)).toMatchObject({ value: null, partial: true })

  const { trial, requests } = await runOn(
    (_, index) => ({ tool_calls: [add(index + 1)], usage: index === 0 ? { cost_usd: 1 } : null }),
    `environment: ${COUNTER}`,
  )
  expect(formatTotalCost(trial.usage.agent)).toBe('at least $1.00, 1 of 2 unreported')
  expect(trial).toMatchObject({ stop_reason: 'environment_terminated', step_reward_total: 1 })
  expect(requests[1].messages.at(-1)).toEqual({ role: 'tool', tool_call_id: 'c', content: '1' })
  expect(JSON.stringify(requests)).not.toMatch(/hidden-state|reward|"Hi"/)
})

test.for([
  [`model: 'openai/gpt-4o'`, 3.5],
  // A million tokens in one call would pay twice this rate.
  [`model: 'openrouter/google/gemini-2.5-pro'`, 2.25],
  ['prices: { input: 1, output: 10 }', 2],
  [`model: 'openai/unlisted'`, null],
] as const)('tokens are priced with no key: %s', async ([settings, dollars]) => {
  const usage = { input_tokens: 1_000_000, output_tokens: 100_000 }
  const { agent } = await mockService(() => ({ output: 'Hi', usage }))
  const run = await runEval(`agents: [{ ...${agent}, ${settings} }]`)
  expect(costOf(run.trialOf('service').usage.agent)).toEqual({
    value: dollars && expect.closeTo(dollars),
    partial: dollars === null,
    estimated: dollars !== null,
  })
})

describe('the version', () => {
  test('enters the pin, and the address does not', async () => {
    const [one, again, two] = await Promise.all(
      ['1', '1', '2'].map((version) => runOn(() => ({ output: 'Hi', version }))),
    )
    expect(one.plan).toMatchObject({ harness: 'http', version: '1' })
    expect(again.plan.content_hash).toBe(one.plan.content_hash)
    expect(two.plan.content_hash).not.toBe(one.plan.content_hash)
    expect(two.trial.receipt).toMatchObject({ service_version: '2', agent_digest: two.plan.content_hash })
  })

  test('reaches a reader that had the plan before the first reply', async () => {
    const { directory, plan } = await runOn(() => ({ output: 'Hi', version: '1' }))
    const pins = []
    const planned = readFileSync(join(directory, 'events.jsonl')).indexOf('\n') + 1
    for await (const step of new JobFolderReader(directory, planned).newSteps())
      if (step.type === 'plan_job') pins.push(step.job.agents[0].content_hash)
    expect(pins).toEqual([plan.content_hash])
  })

  test('stops the Job when it changes, and a resume goes on once it is back', async () => {
    const { report, directory, trialOf } = await runOn(
      (_, index) => ({ output: 'Hi', version: index === 1 ? '2' : '1' }),
      'attempts: 3, concurrency: 1',
    )
    expect(report.ending_reason).toContain('went from version "1" to version "2"')
    expect(report.trials.map(({ outcome }) => outcome)).toEqual([
      'scored',
      'infrastructure_error',
      'cancelled',
    ])
    expect(trialOf(report.trials[1].id).result?.verifier_results).toEqual([])

    const resumed = await resumeJob(report.id, { settings: { home: dirname(dirname(directory)) } })
    expect([...resumed.trials].map(({ score }) => score)).toEqual([1, 1, 1])
  })

  test('fails a Trial within which it changes', async () => {
    const { trial } = await runOn(
      (_, n) => ({ tool_calls: [add(1)], version: `${n}` }),
      `environment: ${COUNTER}`,
    )
    expect(trial.result?.error_message).toContain('went from version "0" to version "1" within one Trial')
    expect(trial.outcome).toBe('infrastructure_error')
  })
})

describe('failures', () => {
  test.for([
    [429, [null]],
    [503, [null]],
    [502, ['provider_unavailable', null]],
    [504, ['timeout', null]],
  ] as const)('HTTP %i is tried again', async ([status, codes]) => {
    const { trial } = await runOn((_, index) => (index === 0 ? status : { output: 'Hi' }))
    expect(trial).toMatchObject({ codes, score: 1 })
  })

  test('a service that is down is an infrastructure error, after its retries', async () => {
    const { agent, close } = await mockService(() => 500)
    close()
    const trial = (await runEval(`agents: [${agent}]`)).trialOf('service')
    expect(trial.codes).toEqual(Array(3).fill('provider_unavailable'))
    expect(trial).toMatchObject({
      outcome: 'infrastructure_error',
      reason: expect.stringMatching(/be reached/),
    })
  })

  test.for([
    ['a crash', 500, 'agent_failure', 'answered HTTP 500: No.'],
    ['a wrong path', 404, 'infrastructure_error', 'answered HTTP 404'],
    ['HTML', '<html>', 'agent_failure', 'did not answer in JSON: <html>'],
    ['no output', { answer: 'Hi' }, 'agent_failure', 'it has no `output`'],
    ['a cost below 0', { output: '', usage: { cost_usd: -1 } }, 'agent_failure', 'usage.cost_usd'],
    [
      'too deep',
      { output: JSON.parse('['.repeat(200) + ']'.repeat(200)) },
      'agent_failure',
      'limit of 200 levels',
    ],
    ['too much', { output: 'x'.repeat(10_000_000) }, 'agent_failure', 'answered with over 10 MB'],
  ] as const)('%s is explained, and not retried', async ([, answer, outcome, message]) => {
    const { trial, requests } = await runOn(() => answer)
    expect(trial).toMatchObject({ outcome, result: { error_message: expect.stringContaining(message) } })
    expect(requests).toHaveLength(1)
  })

  test('bad options are refused as the eval loads', () => {
    expect(() => httpHarness({ url: 'localhost' })).toThrow('url: must be a URL')
    expect(() => httpHarness({ url: 'http://me:pw@example.invalid' })).toThrow('must hold no credentials')
    expect(() => httpHarness({ url: () => '', keyVariable: 'sk-123' })).toThrow(
      'name of an environment variable',
    )
  })
})

test('secrets go from variables to headers, and reach no file even when they are echoed', async () => {
  vi.stubEnv('DESK_PASS', 'first-hush-value')
  vi.stubEnv('DESK_SIGN', 'Token second-hush-value')
  onTestFinished(() => void vi.unstubAllEnvs())
  const echo = 'first-hush-value second-hush-value'
  const { headers, directory, trial } = await runOn(
    () => ({ output: echo, messages: [{ role: 'assistant', content: echo }] }),
    '',
    "keyVariable: 'DESK_PASS', headerVariables: { 'X-Sign': 'DESK_SIGN' }",
  )
  expect(headers).toMatchObject([
    { authorization: 'Bearer first-hush-value', 'x-sign': 'Token second-hush-value' },
  ])
  expect(trial.result?.output).toBe('[key removed] [key removed]')
  const files = readdirSync(directory, { recursive: true, withFileTypes: true }).filter((each) =>
    each.isFile(),
  )
  expect(files.map((each) => readFileSync(join(each.parentPath, each.name), 'utf8')).join()).not.toContain(
    'hush',
  )

  const unset = await runOn(() => 500, '', "keyVariable: 'DESK_UNSET'")
  expect(unset.report.ending_reason).toBe('The service needs a key: set DESK_UNSET.')
})

test("a provider's own usage object is read as a model's is", async () => {
  const usage = { prompt_tokens: 100, completion_tokens: 5, total_tokens: 1005, prompt_cache_hit_tokens: 80 }
  const { trial } = await runOn(() => ({ output: 'Hi', usage }))
  expect(trial.usage.agent).toMatchObject({ input_tokens: 100, cached_input_tokens: 80, output_tokens: 905 })
})

test("a service that passes on its model's full context is scored", async () => {
  const { trial } = await runOn(() => [400, 'context_length_exceeded'])
  expect(trial).toMatchObject({ outcome: 'scored', stop_reason: 'max_context' })
})
