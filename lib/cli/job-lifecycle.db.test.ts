import { once } from 'node:events'
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest'
import { submitReview } from '@/lib/store/reviews/submit-review'
import { isProcessAlive } from '@/lib/system/processes'
import { runCli, startCli } from '@/test/cli'
import { tauEntry } from '@/test/compose/foreign-runs'
import { mockModels, says } from '@/test/mocks/model'
import { createTestStore } from '@/test/store'
import { temporaryFolder } from '@/test/temporary-folder'

let suite: Awaited<ReturnType<typeof createTestStore>>
beforeAll(async () => void (suite = await createTestStore()))
afterAll(() => suite.cleanUp())

const cli = (...args: string[]) => runCli(suite.settings, args)
const json = async (...args: string[]) => JSON.parse((await cli(...args, '--json')).stdout)
const until = (condition: () => boolean) => vi.waitUntil(condition, { timeout: 60_000 })
const statusesOf = ({ trials }) => trials.map(({ status }) => status)

/** A run of three Tasks. The first awaits review, and the second does `stall` after its call to the model. */
async function startStalledRun(stall: string) {
  const { url, requests } = await mockModels({ m: [says('Hi')] })
  const folder = temporaryFolder({
    'a.eval.ts': `import { existsSync, writeFileSync } from 'node:fs'
    export default {
      concurrency: 1,
      tasks: [{ name: 'a', tags: ['graded'] }, { name: 'b', input: 'stall' }, { name: 'c' }],
      agents: [{ name: 'asks', model: 'openai/m', endpoint: '${url}', async harness({ input, agent, signal }) {
        await agent.complete({ messages: [] })
        if (input !== 'stall' || existsSync(__dirname + '/pid')) return
        writeFileSync(__dirname + '/pid', String(process.pid))
        ${stall}
      } }],
      verifiers: [{ name: 'always', check: () => true },
        { name: 'tone', human: 'Kind?', onlyTagged: 'graded', criteria: [{ name: 'kind', description: '' }] }],
    }`,
  })
  const runner = startCli(suite.settings, ['run', join(folder, 'a.eval.ts')])
  onTestFinished(() => void runner.kill('SIGKILL'))
  const exited = once(runner, 'exit').then(([status]) => status)
  await until(() => existsSync(join(folder, 'pid')))
  const { id } = (await json('job', 'list')).items[0]
  const childPid = Number(readFileSync(join(folder, 'pid'), 'utf8'))
  return { id, runner, exited, folder, requests, childPid }
}

const WAIT = 'await new Promise((resolve) => (signal.onabort = resolve))'

it('resumes a killed Job from its pinned files, with the lost call and a later review in its totals', async () => {
  const { id, runner, exited, folder, requests, childPid } = await startStalledRun('for (;;);')
  runner.kill('SIGKILL')
  await exited
  const killed = await json('job', 'show', id)
  const usage = { agent: { executions_unrecorded: 1 } }
  expect(killed).toMatchObject({ status: 'running', interrupted: true, usage })
  await until(() => !isProcessAlive(childPid))

  const review = { verifier_name: 'tone', reviewer: 'A reviewer', scores: { kind: 0 }, feedback: '' }
  await submitReview(suite.store, { ...review, trial_id: killed.trials[0].id })
  rmSync(join(folder, 'a.eval.ts'))
  const resumed = await json('job', 'resume', id.slice(0, 12))
  expect(resumed).toMatchObject({
    status: 'succeeded',
    interrupted: false,
    trials: [{ score: 0.5 }, { score: 1 }, { score: 1 }],
    usage: { agent: { calls: 4, input_tokens: 4000 } },
  })
  expect(requests).toHaveLength(4)
  expect((await json('trial', 'show', killed.trials[1].id)).executions).toMatchObject([
    { error_code: 'interrupted', selected: false, usage: { input_tokens: 1000, executions_unrecorded: 1 } },
    { status: 'succeeded', selected: true },
  ])
})

it('cancels a running Job from elsewhere, and refuses to resume it until then', async () => {
  const { id, exited } = await startStalledRun(WAIT)
  expect(await cli('job', 'resume', id)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('already running'),
  })
  expect(statusesOf(await json('job', 'cancel', id))).toEqual(['awaiting_review', 'cancelled', 'cancelled'])
  expect(await exited).toBe(1)
  expect((await cli('job', 'cancel', id)).stderr).toContain('has already ended')
})

it('cancels an interrupted Job, keeps what it spent, and can still resume it', async () => {
  const { id, runner, exited } = await startStalledRun(WAIT)
  runner.kill('SIGKILL')
  await exited
  const cancelled = await json('job', 'cancel', id)
  expect(cancelled).toMatchObject({ interrupted: false, usage: { agent: { input_tokens: 2000 } } })
  expect(statusesOf(cancelled)).toEqual(['awaiting_review', 'cancelled', 'cancelled'])
  expect(statusesOf(await json('job', 'resume', id))).toEqual(['awaiting_review', 'succeeded', 'succeeded'])
})

it('cancels cleanly on a Ctrl-C that npm repeats, and reruns the Job or a Trial after an edit', async () => {
  const { id, runner, exited, folder } = await startStalledRun(WAIT)
  process.kill(-runner.pid!, 'SIGINT')
  runner.kill('SIGINT')
  expect(await exited).toBe(1)
  const cancelled = await json('job', 'show', id)
  expect(statusesOf(cancelled)).toEqual(['awaiting_review', 'cancelled', 'cancelled'])

  writeFileSync(join(folder, 'a.eval.ts'), 'throw new Error()')
  const [job, trial] = await Promise.all([
    json('job', 'rerun', id),
    json('trial', 'rerun', cancelled.trials[2].id),
  ])
  expect(statusesOf(job)).toEqual(['awaiting_review', 'succeeded', 'succeeded'])
  expect(trial.trials).toMatchObject([{ task: 'c', score: 1 }])
})

it('refuses to run an imported Job', async () => {
  const file = join(temporaryFolder({ 'run.json': [tauEntry(1)] }), 'run.json')
  const [{ id }] = (await json('import', file)).jobs
  for (const { status, stderr } of await Promise.all([cli('job', 'resume', id), cli('job', 'rerun', id)])) {
    expect(stderr).toContain('was imported from')
    expect(status).toBe(1)
  }
})
