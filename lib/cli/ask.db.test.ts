import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import { runCli } from '@/test/cli'
import { composeJob } from '@/test/compose/job'
import { hostedForSuite } from '@/test/hosted'
import { createTestStore } from '@/test/store'

vi.setConfig({ testTimeout: 180_000 })

const hosted = hostedForSuite()
const job = composeJob('openai/gpt on Desk', [
  { agent: 'a', task: 'refund', score: 0 },
  { agent: 'a', task: 'greet', score: 1 },
  { agent: 'b', task: 'refund', score: 0 },
  { agent: 'b', task: 'greet', error: 'harness_failed' },
])
const twins = ['first', 'second'].map((seed) => composeJob(seed, [{ task: 'greet' }]))
const NAME = 'OpenAI/gpt on desk'
let local: Awaited<ReturnType<typeof createTestStore>>

beforeAll(async () => {
  local = await createTestStore()
  const results = job.steps.flatMap((step) =>
    step.type === 'finish_execution' ? step.result.verifier_results : [],
  )
  for (const result of results)
    if (result.score === 0) result.evidence = ['test.sh: line 1: uvx: command not found']
  for (const twin of twins) twin.job.name = 'nightly'
  for (const store of [local.store, hosted.store])
    for (const { id, steps } of [job, ...twins]) await recordAll(createStoreRecorder(store, id), steps)
})
afterAll(() => local.cleanUp())

describe.each([
  ['here', []],
  ['hosted', ['--hosted']],
])('a Job that is %s', (_, where) => {
  const cli = (...args: string[]) =>
    runCli({ ...local.settings, env: { TRIALBOOK_URL: hosted.url, TRIALBOOK_TOKEN: hosted.token } }, [
      ...args,
      ...where,
    ])
  const json = async (...args: string[]) => JSON.parse((await cli(...args, '--json')).stdout)

  test('is shown by its name under a filter, with the figures of the whole', async () => {
    const filter = ['--max-score', '0', '--agent', 'a', '--disagree']
    expect((await json('job', 'show', NAME, ...filter)).trials).toEqual([])
    expect(await json('job', 'show', NAME, ...filter.slice(0, -1))).toMatchObject({
      filtered: { filter: { agent: 'a', max: 0 }, matching: 1, of: 4 },
      trials: [{ id: job.trials[0]!.id }],
      agents: [{ score: 0.5 }, { score: 0 }],
    })
    expect((await cli('job', 'show', NAME, '--search', 'REFUND')).stdout).toMatch(
      /2 of the Job's 4 Trials[^]*, 4 Trials/,
    )
  })

  test('has the same causes under a filter, with fewer Trials', async () => {
    const whole = await json('job', 'causes', NAME)
    const part = await json('job', 'causes', NAME, '--agent', 'a')
    expect(whole.causes.map(({ count }) => count)).toEqual([2, 1])
    expect(part).toMatchObject({
      filtered: { matching: 2, of: 4 },
      causes: [{ id: whole.causes[0].id, count: 1, trial_ids: [job.trials[0]!.id] }],
    })
  })

  test('is never guessed from a name that it shares', async () => {
    const { status, stderr } = await cli('job', 'show', 'nightly')
    expect(status).toBeGreaterThan(0)
    for (const { id } of twins) expect(stderr).toContain(id)
  })

  test('is compared with the causes that changed, and the Tasks that every Agent fails alike', async () => {
    expect((await json('compare', NAME, '--baseline', `${NAME}/a`)).causes).toMatchObject({
      tests_not_run: [{ job_id: job.id, trials: 2 }],
      changes: [{ candidate: 'b', before: { count: 0, of: 2 }, after: { count: 1, of: 2 } }],
      failed_alike: ['refund'],
    })
    expect((await cli('compare', NAME, '--markdown')).stdout).toMatch(
      /Warning:\*\* In 2 Trials[^]*\| grew \|/,
    )
  })

  test('is found by a search', async () => {
    expect(await json('search', 'do', 'refund')).toMatchObject({
      complete: true,
      jobs: [{ id: job.id, matching: 2 }],
    })
  })
})
