import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, expectTypeOf, it } from 'vitest'
import type { TaskPlan } from '@/lib/domain/job/plan'
import { JobFolderReader } from '@/lib/formats/job-folder/reader'
import { rerunJob } from '@/lib/runner/jobs/local-jobs'
import { mockModels, refuses, says } from '@/test/mocks/model'
import { runFile } from '@/test/run-eval'
import { temporaryFolder, writeFiles } from '@/test/temporary-folder'
import { conversationEnvironment, defineEval, runJob } from '.'

const tasks = [{ name: 'one', input: 'Hello?', expected: 'Hi' }]
const verifiers = [{ name: 'right', check: ({ output }: { output: unknown }) => output === 'Hi' }]

async function pinOf(directory: string | null): Promise<TaskPlan['pin']> {
  for await (const step of new JobFolderReader(directory!).newSteps()) {
    if (step.type === 'plan_trials') return step.tasks[0].pin
  }
  throw new Error('No Task was planned.')
}

it("counts a customer in the task's share, so that the shares add up", async () => {
  const costing = (text: string, cost: number) => [
    says(text, { usage: { prompt_tokens: 7, completion_tokens: 1, cost } }),
  ]
  await mockModels({
    customer: [...costing('Help.', 0.25), ...costing('[END]', 0.25)],
    agent: costing('Hi', 1),
  })
  const environment = conversationEnvironment({ customer: { model: 'openai/customer' } })
  const agents = [{ name: 'native', model: 'openai/agent' }]
  const [trial] = (await runJob(defineEval({ tasks, agents, environment }), { save: false })).trials
  expect(trial).toMatchObject({ cost: { usd: 1.5 }, taskCost: { usd: 1.5 }, evaluatorCost: { usd: 0 } })
})

it('gives each Trial with its live result, and unknown usage as null', async () => {
  const live = { output: new Date(0) }
  const agents = [
    { name: 'live', harness: () => live },
    { name: 'crashes', harness: () => Promise.reject(new Error('boom')) },
  ]
  const home = temporaryFolder()
  const job = await runJob(defineEval({ tasks, agents, attempts: 2 }), { save: false, home })
  const [first, crashed, second] = job.trials
  expectTypeOf(first.case.expected).toEqualTypeOf<string>()
  expect(first.result).toBe(live)
  expect(first).toMatchObject({
    output: '1970-01-01T00:00:00.000Z',
    verdict: 'measured',
    passed: false,
    cost: { usd: null, complete: false },
    tokens: { total: null, complete: false },
    evaluatorCost: { usd: 0, complete: true },
  })
  expect(Object.isFrozen(first.evidence)).toBe(true)
  expect(second.repetition).toBe(2)
  expect(crashed).toMatchObject({ verdict: 'error', evidence: null, error: { code: 'harness_failed' } })
  expect(job).toMatchObject({ name: 'run-job', passed: false, directory: null })
  expect(readdirSync(home)).toEqual([])
})

it('writes the portable record, with one score after a retry', async () => {
  const usage = { prompt_tokens: 1000, completion_tokens: 100, prompt_tokens_details: { cached_tokens: 400 } }
  await mockModels({ m: [refuses(503), refuses(503), refuses(503), says('Hi', { usage })] })
  const agents = [{ name: 'm', model: 'openai/m', prices: { input: 1000, output: 10_000 } }]
  const { trials, passed } = await runJob({ tasks, agents, verifiers }, { save: false })
  const tokens = { input_tokens: 600, cache_read_tokens: 400, output_tokens: 100 }
  expect(passed).toBe(true)
  expect(trials[0].tokens).toEqual({
    input: 1000,
    cachedInput: 400,
    output: 100,
    total: 1100,
    complete: true,
  })
  expect(trials[0].taskCost).toEqual({ usd: 2, estimated: true, complete: true })
  expect(JSON.parse(JSON.stringify(trials))).toEqual([
    {
      case: { name: 'one', inputs: 'Hello?', expected_output: 'Hi', metadata: {} },
      repetition: 1,
      status: 'passed',
      evidence: expect.objectContaining({ output: 'Hi' }),
      evaluations: [
        { name: 'right', status: 'passed', value: true, reason: null, minimum: null, error: null },
      ],
      assertion_count: 0,
      assertion_failure: null,
      duration: expect.any(Number),
      error: null,
      tokens,
      cost: { estimated_total: 2 },
      task_tokens: tokens,
      evaluator_tokens: {},
      task_cost: { estimated_total: 2 },
      evaluator_cost: {},
    },
  ])
})

it('stops a Harness at its limit, and cancels on a signal', async () => {
  const waits = defineEval({
    tasks,
    limits: { seconds: 0.05 },
    agents: [
      { name: 'a', harness: ({ signal }) => new Promise<void>((end) => (signal.onabort = () => end())) },
    ],
  })
  expect((await runJob(waits, { save: false })).trials[0].stopReason).toBe('max_seconds')
  const cancelled = await runJob(waits, { save: false, signal: AbortSignal.abort() })
  expect(cancelled).toMatchObject({ status: 'cancelled', trials: [{ verdict: null, duration: null }] })
})

it('never gives equal pins to code that it cannot see', async () => {
  const home = temporaryFolder()
  const agents = [{ name: 'a', harness: () => 'Hi' }]
  const run = (word: string) =>
    runJob({ tasks, agents, verifiers: [{ name: 'v', check: ({ output }) => output === word }] }, { home })
  const [a, b] = [await pinOf((await run('Hi')).directory), await pinOf((await run('Bye')).directory)]
  expect(a.data).toBe(b.data)
  expect(a.content_hash).not.toBe(b.content_hash)
})

it('pins a file as `run` does, however its Task file is saved, and reruns it once that is deleted', async () => {
  const project = temporaryFolder({
    'data/t.csv': 'name,input,expected\none,Hello?,Hi\n',
    'evals/a.eval.ts': `import { defineEval, readTasks } from 'trialbook'
      const tasks = readTasks('../data/t.csv')
      export default defineEval({
        tasks,
        agents: [{ name: 'a', harness: () => 'Hi' }],
        verifiers: [{ name: 'v', check: ({ output }) => tasks.some(({ expected }) => expected === output) }],
      })`,
  })
  const [file, home] = [join(project, 'evals/a.eval.ts'), temporaryFolder()]
  const job = await runJob(file, { home })
  const pin = await pinOf(job.directory)
  expect(existsSync(join(job.directory!, 'sources/data/t.csv'))).toBe(true)

  writeFiles(project, { 'data/t.csv': '\ufeffMine\r\nExpected;Name;Input\r\n\r\nHi;one;Hello?' })
  expect(await pinOf((await runFile(file)).directory)).toEqual(pin)
  writeFiles(project, { 'data/t.csv': 'name,input,expected\none,Hello?,Hi\ntwo,Bye?,Bye\n' })
  expect((await pinOf((await runFile(file)).directory)).verifiers).not.toBe(pin.verifiers)

  rmSync(join(project, 'data'), { recursive: true })
  expect([...(await rerunJob({ jobId: job.id }, { settings: { home } })).trials]).toMatchObject([
    { score: 1 },
  ])
})

it("records the calls of a file's own client in overlapping Jobs, and puts `fetch` back", async () => {
  const reply = says('Hi', { usage: { prompt_tokens: 7, completion_tokens: 1, cost: 0.25 } })
  await mockModels({ m: [reply, reply] })
  const project = temporaryFolder({
    'a.eval.ts': `const send = fetch
      const body = JSON.stringify({ model: 'm', messages: [{ role: 'user', content: 'Hello?' }] })
      const harness = async () =>
        (await send(process.env.OPENAI_BASE_URL + '/chat/completions', { method: 'POST', body })).text()
      export default { tasks: ${JSON.stringify(tasks)}, agents: [{ name: 'a', harness }] }`,
  })
  const before = fetch
  const jobs = await Promise.all([1, 2].map(() => runJob(join(project, 'a.eval.ts'), { save: false })))
  expect(jobs.map(({ trials }) => trials[0].cost.usd)).toEqual([0.25, 0.25])
  expect(fetch).toBe(before)
})

it('carries no Trial over an edit of a prompt between two Jobs of one process', async () => {
  const project = temporaryFolder({
    'prompt.md': 'Bye',
    'a.eval.ts': `import { readFileSync } from 'node:fs'
      const harness = () => readFileSync(new URL('./prompt.md', import.meta.url), 'utf8')
      export default { tasks: ${JSON.stringify(tasks)}, agents: [{ name: 'a', harness }] }`,
  })
  const [file, home] = [join(project, 'a.eval.ts'), temporaryFolder()]
  const first = await runJob(file, { home })
  writeFiles(project, { 'prompt.md': 'Hi' })
  const edited = await runJob(file, { home, reuse: first.directory! })
  expect(edited).toMatchObject({ trials: [{ output: 'Hi' }], reuse: { carried: 0 } })
  expect((await runJob(file, { home, reuse: edited.directory! })).reuse).toMatchObject({ carried: 1 })
})

it('refuses an option that it does not know', async () => {
  await expect(runJob('a.eval.ts', { attempt: 2 } as object)).rejects.toThrow('"attempt"')
})

it('counts assertions and reports the failed one, inside a check too, apart from errors', async () => {
  const checked = defineEval({
    tasks,
    agents: ['Hi', 'Bye', 'Oops'].map((name) => ({ name, harness: () => name })),
    verifiers: [
      { name: 'answered', assertions: ({ output }, assert) => assert.ok(output) },
      {
        name: 'greets',
        check({ output }, assert) {
          if (output === 'Oops') throw new TypeError('A slip in the check')
          assert.equal(output, 'Hi', 'No greeting.')
          return true
        },
      },
    ],
  })
  expect((await runJob(checked, { save: false })).trials).toMatchObject([
    { verdict: 'passed', assertionCount: 2, assertionFailure: null },
    {
      verdict: 'failed',
      assertionCount: 2,
      assertionFailure: expect.stringMatching(/^No greeting\./),
      error: null,
    },
    { verdict: 'error', assertionCount: 1, assertionFailure: null },
  ])
})
