import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, it } from 'vitest'
import { editJob } from '@/lib/store/jobs/edit-job'
import { findJob } from '@/lib/store/jobs/job-row'
import { runCli } from '@/test/cli'
import { mockModels, says } from '@/test/mocks/model'
import { createTestStore } from '@/test/store'
import { temporaryFolder } from '@/test/temporary-folder'

let suite: Awaited<ReturnType<typeof createTestStore>>
beforeAll(async () => void (suite = await createTestStore()))
afterAll(() => suite.cleanUp())

const cli = (...args: string[]) => runCli(suite.settings, args)
const json = async (...args: string[]) => JSON.parse((await cli(...args, '--json')).stdout)
const pinsOf = async (...args: string[]) => (await json('run', ...args, '--dry-run')).tasks

it('pilots a Job, finds it again, and turns its failures into Tasks', async () => {
  const { url } = await mockModels({ m: [says('Hi')] })
  const evalOf = (tasks: string) => `import { readTasks } from 'trialbook'
    export default { tasks: ${tasks}, attempts: 2,
      agents: [{ name: 'a', model: 'openai/m', endpoint: '${url}', prices: { input: 1000, output: 0 } }],
      verifiers: [{ name: 'greets', check: ({ task }) => task.expected === 'Hi' }] }`
  const folder = temporaryFolder({
    'a.eval.ts': evalOf(`[{ name: 'bare' }, { name: 'passes', input: 'x', expected: 'Hi' },
      { name: '007', input: { text: 'a\\r\\n"b"\\u2028', list: [1.5] }, expected: '[1]', tags: ['x, y'], metadata: { n: null } },
      { name: 'empty', input: '', expected: 0 }]`),
    'b.eval.ts': evalOf(`readTasks('./failures.tasks.jsonl')`),
  })
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false']
  const git = (...args: string[]) =>
    execFileSync('git', [...identity, ...args], { cwd: folder, encoding: 'utf8' }).trim()
  git('init', '-qb', 'trunk')
  git('add', '.')
  git('commit', '-qm', 'Start')
  const commit = git('rev-parse', 'HEAD')
  const file = join(folder, 'a.eval.ts')
  const pins = await pinsOf(file)

  const whole = await json('run', file, '--name', 'Whole', '--tag', 'nightly')
  expect(whole).toMatchObject({
    name: 'Whole',
    tags: ['nightly'],
    git: { commit, branch: 'trunk', dirty: false },
  })
  const pilot = await json('run', file, '--sample', '2')
  expect(pilot.projection).toMatchObject({
    trial_count: 8,
    cost_usd: { value: 8, estimated: true, interval: [8, 8] },
  })
  expect((await json('job', 'show', 'latest')).projection).toEqual(pilot.projection)
  const drawn = pins.filter(({ name }) => pilot.trials.some(({ task }) => task === name))
  expect(await pinsOf(file, '--sample', '2')).toEqual(drawn)
  expect(await pinsOf(file, '--sample', '2', '--seed', 'other')).not.toEqual(drawn)

  await cli(
    'job',
    'export',
    'latest:nightly',
    '--verdict',
    'failed',
    '--out',
    join(folder, 'failures.tasks.jsonl'),
  )
  expect(await pinsOf(join(folder, 'b.eval.ts'))).toEqual(pins.filter(({ name }) => name !== 'passes'))

  git('commit', '--allow-empty', '-qm', 'Later')
  const rerun = await json('job', 'rerun', 'latest:nightly')
  expect(rerun).toMatchObject({ name: 'Whole', tags: [], git: { commit } })
  expect((await json('job', 'list', '--search', `${commit.slice(0, 7)} trunk whole`)).items).toHaveLength(2)

  const { pairs } = await json('compare', 'latest:nightly', 'latest', '--baseline', 'latest/a')
  expect(pairs).toEqual((await json('compare', whole.id, rerun.id, '--baseline', rerun.id)).pairs)

  await editJob(suite.store, 'latest', { archived: true })
  expect((await findJob(suite.store, 'latest')).id).toBe(pilot.id)
  await expect(findJob(suite.store, 'latest:night')).rejects.toThrow('no Job with the tag "night"')
})
