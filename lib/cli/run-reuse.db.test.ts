import { once } from 'node:events'
import { existsSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest'
import { loadAudits } from '@/lib/store/audits/load-audits'
import { requestAudit } from '@/lib/store/audits/request-audit'
import { findRelatedJobs } from '@/lib/store/compare/find-related-jobs'
import { getDiagnosticFacts } from '@/lib/store/diagnostics/get-diagnostic-facts'
import { deleteJob } from '@/lib/store/jobs/delete-job'
import { listEvals } from '@/lib/store/jobs/list-evals'
import { submitReview } from '@/lib/store/reviews/submit-review'
import { getTrialForViewer } from '@/lib/store/trials/get-trial'
import { loadReviews } from '@/lib/store/trials/trial-evidence'
import { runCli, startCli } from '@/test/cli'
import { mockModels, refuses, says } from '@/test/mocks/model'
import { mockService } from '@/test/mocks/service'
import { until } from '@/test/queue'
import { createTestStore } from '@/test/store'
import { temporaryFolder } from '@/test/temporary-folder'

let suite: Awaited<ReturnType<typeof createTestStore>>
beforeAll(async () => void (suite = await createTestStore()))
afterAll(() => suite.cleanUp())

async function jsonIn(settings, ...args: string[]) {
  const { stdout, stderr } = await runCli(settings, [...args, '--json'])
  expect(stderr).not.toContain('was not read whole')
  expect(stdout, stderr).not.toBe('')
  return JSON.parse(stdout)
}
const json = (...args: string[]) => jsonIn(suite.settings, ...args)
const write = (body: string, top = '') =>
  join(temporaryFolder({ 'a.eval.ts': `${top}\nexport default { ${body} }` }), 'a.eval.ts')
const column = ({ trials }, name: string) => trials.map((trial) => trial[name])
const origins = ({ trials }) => trials.map(({ carried_from }) => carried_from?.trial_id ?? null)

const tasks = (...names: string[]) =>
  `tasks: ${JSON.stringify(names.map((name) => ({ name, input: name, expected: 'Hi' })))}`
const SAME = `{ name: 'same', check: ({ task, output }) => output === task.expected }`
const TONE = `{ name: 'tone', human: 'Kind?', criteria: [{ name: 'kind', description: '' }] }`
const COST = { usage: { prompt_tokens: 10, completion_tokens: 1, cost: 0.25 } }
const native = (url: string, name: string, instructions = '') =>
  `{ name: '${name}', model: 'openai/m', endpoint: '${url}', instructions: '${instructions}' }`

it('plays only what changed, was lost or is new, pays only for that, and keeps the first origin', async () => {
  let isDown = true
  const { url, requests } = await mockModels(({ messages }) =>
    isDown && messages.at(-1)?.content === 'b' ? refuses(503) : says('Hi', COST),
  )
  const crashes = `{ name: 'crashes', modelFree: true, harness() { throw new Error('No.') } }`
  const evalWith = (prompt: string) =>
    write(`${tasks('a', 'b')}, verifiers: [${SAME}],
      agents: [${native(url, 'kept')}, ${native(url, 'edited', prompt)}, ${crashes}]`)
  const first = await json('run', evalWith('One.'), '--retries', '0', '--tag', 'base')
  isDown = false
  const file = evalWith('Two.')
  const calls = requests.length

  const { reuse } = await json('run', file, '--reuse', 'latest:base', '--dry-run')
  expect(reuse).toMatchObject({ job_id: first.id, carried: 3, rescored: 0, played: 3 })
  const second = await json('run', file, '--reuse', 'latest:base', '--max-spend', '0.8')
  const [keptA, , crashA, , , crashB] = column(first, 'id')
  expect(requests).toHaveLength(calls + 3)
  expect(origins(second)).toEqual([keptA, null, crashA, null, null, crashB])
  expect(second).toMatchObject({
    partial: false,
    reuse: { job_id: first.id, carried: 3 },
    usage: { agent: { cost_usd: 0.75 }, carried_over: { agent: { cost_usd: 0.25 } } },
    agents: [
      { score: 1, carried: 1, cost_per_trial: { value: 0.25 } },
      { score: 1 },
      { score: 0, outcomes: { agent_failure: 2 } },
    ],
  })
  expect(second.trials[0].latency_ms).toBe(first.trials[0].latency_ms)

  const third = await json('run', file, '--reuse', second.id, '--agent', 'kept', '--attempts', '2')
  expect(origins(third)).toEqual([keptA, null, second.trials[3].id, null])
  const hasOrigin = async () => (await getTrialForViewer(suite.store, second.trials[0].id, null)).has_origin
  expect(await hasOrigin()).toBe(true)
  await deleteJob(suite.store, first.id)
  expect(await hasOrigin()).toBe(false)
  expect((await json('trial', 'show', third.trials[0].id)).output).toBe('Hi')
  expect(origins(await json('job', 'rerun', third.id))).toEqual([null, null, null, null])
})

it('scores again for a new Verifier or answer key, and keeps the grades that still stand', async () => {
  const { url, requests } = await mockModels(() => says('Hi', COST))
  const agents = `agents: [${native(url, 'asks')}]`
  const first = await json('run', write(`${tasks('a', 'b')}, ${agents}, verifiers: [${SAME}, ${TONE}]`))
  await json('job', 'show', first.id)
  await requestAudit(suite.store, { job: first.id, filter: {}, rubric: 'tone', name: 'spot', reviewers: 1 })
  const review = { reviewer: 'A reviewer', scores: { kind: 1 }, feedback: '' }
  for (const { id } of first.trials)
    for (const verifier_name of ['tone', 'spot'])
      await submitReview(suite.store, { ...review, trial_id: id, verifier_name })

  const rekeyed = tasks('a', 'b').replace('"b","expected":"Hi"', '"b","expected":"Ho"')
  const file = write(
    `${rekeyed}, ${agents}, verifiers: [${SAME}, ${TONE}, { name: 'no', check: () => 0.25 }]`,
  )
  const second = await json('run', file, '--reuse', first.id)
  expect(requests).toHaveLength(2)
  const graded = [
    { status: 'succeeded', score: 0.75 },
    { status: 'awaiting_review', verdict: 'failed' },
  ]
  expect(second.trials).toMatchObject(graded)
  expect((await json('job', 'show', second.id)).trials).toMatchObject(graded)
  expect(await loadAudits(suite.store.db, second.id)).toMatchObject([{ name: 'spot' }])
  const reviews = await Promise.all(second.trials.map(({ id }) => loadReviews(suite.store.db, id)))
  expect(reviews.map(({ length }) => length)).toEqual([2, 0])

  // An export has the grades, and is reused with no database.
  const folder = join(temporaryFolder(), 'kept')
  await runCli(suite.settings, ['job', 'export', second.id, '--out', folder])
  const elsewhere = { home: temporaryFolder(), databaseUrl: null }
  const third = await jsonIn(elsewhere, 'run', file, '--reuse', folder)
  expect(third.trials).toMatchObject(graded)
  expect(origins(third)).toEqual(column(first, 'id'))
  expect(readdirSync(elsewhere.home).filter((name) => !name.startsWith('.'))).toEqual(['jobs'])
})

const ECHO = `{ name: 'echo', modelFree: true, harness: ({ input }) => ({ output: input }) }`

it('gives each Trial its own answer, in whatever order the Tasks now stand', async () => {
  const names = Array.from({ length: 40 }, (_, index) => `t${index}`)
  const evalOf = (order: string[]) =>
    write(
      `${tasks(...order)}, agents: [${ECHO}], verifiers: [{ name: 'own', check: ({ task, output }) => output === task.name || ${order === names} }]`,
    )
  const first = await json('run', evalOf(names))
  const second = await json(
    'run',
    evalOf([...names.slice(20), ...names.slice(0, 20).reverse()]),
    '--reuse',
    first.id,
  )
  expect(second).toMatchObject({ reuse: { carried: 40 }, agents: [{ score: 1 }] })
})

it("takes an edit of the eval's instructions for no change of Tasks, in trends and among other runs", async () => {
  const run = (instructions: string, ...names: string[]) =>
    json(
      'run',
      write(
        `name: 'told', instructions: '${instructions}', ${tasks(...names)}, agents: [${ECHO}], verifiers: [${SAME}]`,
      ),
    )
  const [first, second] = [
    await run('One.', 'x', 'y'),
    await run('Two.', 'x', 'y'),
    await run('Three.', 'v', 'w'),
  ]
  await json('job', 'list')
  const { items } = await listEvals(suite.store, { offset: 0, limit: 1 })
  expect(items[0].runs.map(({ tasks_changed }) => tasks_changed)).toEqual([false, false, true])
  expect(await findRelatedJobs(suite.store, second.id, [second.id])).toEqual([first.id])
  const { comparable } = await getDiagnosticFacts(suite.store, {
    trial_id: second.trials[0].id,
    execution_id: 0,
  })
  expect(comparable).toMatchObject({ total: 0, reinstructed: [{ id: first.id }] })
})

it('plays again where an Environment could show the new answer key', async () => {
  const rest = `environment: { reset: (_, task) => ({ observation: task.expected }), actions: {} },
    agents: [{ name: 'echo', modelFree: true, harness: ({ input }) => ({ output: input }) }], verifiers: [${SAME}]`
  const first = await json('run', write(`${tasks('a')}, ${rest}`))
  const second = await json('run', write(`${tasks('a').replace('Hi', 'Ho')}, ${rest}`), '--reuse', first.id)
  expect(second).toMatchObject({ reuse: { carried: 0 }, trials: [{ verdict: 'passed' }] })
})

it.each([
  ['the same version', 'v1', 'v1', 1],
  ['another version', 'v1', 'v2', 3],
  ['no version', undefined, undefined, 3],
])('asks a service before it is reused: %s', async (_, before, after, played) => {
  let version = before
  const { agent, requests } = await mockService(() => ({ output: 'Hi', version }))
  const file = write(
    `${tasks('a', 'b', 'c')}, agents: [${agent}], verifiers: [${SAME}]`,
    `import { httpHarness } from 'trialbook'`,
  )
  const first = await json('run', file)
  version = after
  const second = await json('run', file, '--reuse', first.id)
  expect(requests).toHaveLength(3 + played)
  expect(second).toMatchObject({ status: 'succeeded', partial: false, reuse: { carried: 3 - played } })
})

it.each([
  ['SIGKILL', false],
  ['SIGINT', false],
  ['SIGKILL', true],
] as const)(
  'resumes after %s in the middle of carrying (original deleted: %s)',
  async (signal, isDeleted) => {
    const { url, requests } = await mockModels(() => says('Hi', COST))
    const gate = temporaryFolder()
    const held = `{ name: 'held', async check({ task }) {
    if (task.name === 'b') writeFileSync('${gate}/reached', '')
    while (task.name === 'b' && !existsSync('${gate}/open')) await new Promise((wake) => setTimeout(wake, 20))
    return true
  } }`
    const body = `${tasks('a', 'b', 'c')}, concurrency: 1, agents: [${native(url, 'asks')}]`
    const first = await json('run', write(`${body}, verifiers: [${SAME}]`))
    const file = write(`${body}, verifiers: [${held}]`, `import { existsSync, writeFileSync } from 'node:fs'`)
    const child = startCli(suite.settings, ['run', file, '--reuse', first.id])
    onTestFinished(() => void child.kill('SIGKILL'))
    await until(() => existsSync(join(gate, 'reached')))
    process.kill(-child.pid!, signal)
    await once(child, 'exit')
    writeFileSync(join(gate, 'open'), '')
    if (isDeleted) await deleteJob(suite.store, first.id)

    const resumed = await json('job', 'resume', 'latest')
    const played = isDeleted ? 2 : 0
    expect(requests).toHaveLength(3 + played)
    expect(column(resumed, 'verdict')).toEqual(['passed', 'passed', 'passed'])
    expect(resumed).toMatchObject({
      reuse: { carried: 3 - played },
      usage: { agent: { calls: played }, carried_over: { agent: { calls: 3 - played } } },
    })
  },
)
