import { expect, test } from 'vitest'
import { promptfooOutput, promptfooRow } from '@/test/compose/promptfoo'
import { readRun } from '@/test/read-run'
import { temporaryFolder } from '@/test/temporary-folder'

const read = (content: unknown) => readRun(temporaryFolder({ 'out.json': content }))
const readRows = (...rows: object[]) => read(promptfooOutput(rows.map((row) => promptfooRow(row))))
const FAILED = { success: false, score: 0 }

test('repeats are attempts, and an Agent is a prompt with a provider', async () => {
  const chat = {
    raw: '[{"role":"system","content":"Be brief."},{"role":"user","content":"France?"}]',
    label: 'brief',
  }
  const { job, tasks, trials, records } = await readRows({}, { testIdx: 1 }, { promptIdx: 1, prompt: chat })
  expect(job).toMatchObject({
    name: 'Capitals',
    attempts: 2,
    agents: [{ model: 'openai/gpt-4o', prompt: 'Capital of {{country}}?' }, {}],
  })
  expect(tasks).toMatchObject([{ name: 'France', input: { country: 'France' } }])
  expect(trials.map(({ agent, attempt }) => `${agent} ${attempt}`)).toEqual([
    'gpt-4o (prompt 1) 1',
    'gpt-4o (prompt 1) 2',
    'gpt-4o (brief) 1',
  ])
  expect(records[2]).toMatchObject({
    messages: [{ role: 'system' }, { content: 'France?' }],
    text: 'Paris.',
    duration_ms: 700,
  })
})

test("only an error is an error, and promptfoo's own mean, which counts it as 0, is kept", async () => {
  const refused = { ...FAILED, error: 'API error: 429 Too Many Requests', response: {}, gradingResult: null }
  const { job, results } = await readRows(
    {},
    { ...FAILED, error: 'Expected Paris', failureReason: 1 },
    { ...refused, failureReason: 2 },
    { ...refused, failureReason: undefined },
    { ...FAILED, error: 'The grader broke', failureReason: 2, gradingResult: null },
  )
  expect(results.map(({ error_code }) => error_code)).toEqual([
    null,
    null,
    'rate_limited',
    'rate_limited',
    'verifier_failed',
  ])
  expect(job.origin).toMatchObject({
    headline: [
      { label: 'Passed' },
      { figure: 'score', value: 0.2, rule: expect.stringContaining('3 errors as 0') },
    ],
  })
})

test("a threshold passes a score below 1, each kind of assertion is recorded, and a grader's tokens stand apart", async () => {
  const wrong = {
    pass: false,
    score: 0,
    reason: 'No Paris',
    assertion: { type: 'contains', metric: 'correct' },
  }
  const polite = {
    pass: true,
    score: 0.8,
    reason: 'Polite',
    assertion: { type: 'llm-rubric', value: 'Is polite' },
  }
  const set = { pass: true, score: 0.8, componentResults: [polite] }
  const gradingResult = { componentResults: [wrong, set, polite], tokensUsed: { prompt: 7, completion: 3 } }
  const [result] = (await readRows({ score: 0.4, gradingResult, testCase: { threshold: 0.3 } })).results
  expect(result.usage).toMatchObject({ input_tokens: 100, output_tokens: 20 })
  expect(result.verifier_results).toMatchObject([
    {
      verifier_name: 'assertions',
      score: 0.4,
      minimum: 0.3,
      passed: true,
      assertion_count: 2,
      usage: { input_tokens: 7 },
    },
    { verifier_name: 'correct', weight: 0, score: 0, passed: false },
    {
      verifier_name: 'llm-rubric',
      weight: 0,
      score: 0.8,
      evidence: ['Passed at 0.8: llm-rubric Is polite. Polite'],
    },
  ])
})

test('a replay has no tokens or time, and reasoning beside the completion is output', async () => {
  const { records } = await readRows(
    { response: { output: 'Paris.', cached: true, tokenUsage: { cached: 120, total: 120 } }, cost: 0 },
    {
      response: {
        output: 'Paris.',
        tokenUsage: { prompt: 10, completion: 2, total: 62, completionDetails: { reasoning: 50 } },
      },
    },
  )
  expect(records).toMatchObject([
    { duration_ms: null, usage: { input_tokens: null, cached_input_tokens: null, cost_usd: null } },
    { usage: { input_tokens: 10, output_tokens: 52 } },
  ])
})

test("a provider's key is masked wherever it stands, and a variable named key is not", async () => {
  const apiKey = 'x7Kq2mZp9Lw4Rt8v'
  const row = promptfooRow({ testCase: { vars: { key: 'brass-key-17' } }, error: `Bad key ${apiKey}` })
  const run = await read(
    promptfooOutput([row], { providers: [{ id: 'openai:chat:gpt-4o', config: { apiKey, temperature: 0 } }] }),
  )
  expect(JSON.stringify([run.job, run.steps])).not.toContain(apiKey)
  expect([run.job.agents[0].settings?.temperature, run.tasks[0].input]).toEqual([0, { key: 'brass-key-17' }])
})

test("a key in a prompt's or a test's settings, or in metadata, is masked", async () => {
  const keys = ['x7Kq2mZp9Lw4Rt8v', 'b3Nd8sVc1Hy6Jf0g', 'm5Tz9wQe2Ru7Xa4k', 'p1Lo6iUy3Gh8Dn2c']
  const row = promptfooRow({
    prompt: { raw: 'Open it.', config: { apiKey: keys[0] } },
    testCase: {
      vars: { item: 'brass-key-17' },
      options: { apiKey: keys[1] },
      metadata: { api_key: keys[2], key: 'brass-key-17', level: 'easy' },
    },
  })
  const run = await read(promptfooOutput([row], { tags: { token: keys[3] }, tests: [row.testCase] }))
  const stored = JSON.stringify([run.job, run.steps])
  expect(keys.filter((key) => stored.includes(key))).toEqual([])
  expect(run.tasks).toMatchObject([{ input: { item: 'brass-key-17' }, metadata: { level: 'easy' } }])
  expect(run.warnings).toEqual([expect.stringContaining('it holds keys')])
})

test('JSON Lines are read, and a damaged row costs only itself', async () => {
  const lines = [promptfooRow(), promptfooRow({ score: 'high' }), promptfooRow({ testIdx: 1 })]
  const { trials, warnings } = await read(lines.map((row) => JSON.stringify(row)).join('\n'))
  expect([trials.length, warnings]).toEqual([2, [expect.stringMatching(/result 2: score/)]])
})
