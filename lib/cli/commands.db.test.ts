import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, it, vi } from 'vitest'
import type { Settings } from '@/lib/system/settings'
import { digestOfBytes } from '@/lib/values/hash'
import { runCli } from '@/test/cli'
import { createTestDatabase } from '@/test/database'
import { temporaryFolder } from '@/test/temporary-folder'

let settings: Settings
let cleanUp: () => Promise<void>
beforeAll(async () => ({ settings, cleanUp } = await createTestDatabase()))
afterAll(() => cleanUp())

const cli = (...args: string[]) => runCli(settings, args)
const json = async (...args: string[]) => JSON.parse((await cli(...args, '--json')).stdout)

/** Its Agent gets one of two Tasks right. */
function writeEval(name: string, harness = "({ input }) => { console.log('chatter'); return input }") {
  const source = `import { existsSync } from 'node:fs'
import { defineEval } from 'trialbook'
export default defineEval({
  tasks: [{ name: 'a', input: 'yes' }, { name: 'b', input: 'no', expected: 'yes' }],
  agents: [{ name: 'echo', modelFree: true, harness: ${harness} }],
  verifiers: [{ name: 'agrees', check: ({ output }) => output === 'yes' }],
})`
  return join(temporaryFolder({ [`${name}.eval.ts`]: source }), `${name}.eval.ts`)
}

it('gives the same Job from run and job show, and a Trial whose artifacts are where it says', async () => {
  const run = await json('run', writeEval('same'))
  expect(run).toMatchObject({
    name: 'same',
    status: 'succeeded',
    interrupted: false,
    agents: [{ score: 0.5, tasks: 2 }],
  })
  const [shown, list, trial] = await Promise.all([
    json('job', 'show', run.id.slice(0, 12)),
    json('job', 'list'),
    json('trial', 'show', run.trials[1].id),
  ])
  expect(shown).toEqual(run)
  expect(list.items).toContainEqual(
    expect.objectContaining({ id: run.id, name: 'same', status: 'succeeded' }),
  )
  expect(trial).toMatchObject({
    ...run.trials[1],
    verdict: 'failed',
    input: 'no',
    expected: 'yes',
    verifiers: [{ name: 'agrees', score: 0 }],
  })
  expect((await json('job', 'causes', run.id)).causes).toMatchObject([
    { count: 1, suspect: false, trial_ids: [trial.id] },
  ])
  const { stdout } = await cli('trial', 'show', trial.id)
  const { artifacts, receipt } = trial.executions[0]
  expect(stdout).toMatch(/Input +no\nAnswer key +yes\nFinal answer +no\n/)
  expect(stdout).toContain(`Task ${receipt.task_pin.content_hash.slice(7, 19)}, Verifiers `)
  expect(artifacts.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['episode.jsonl', 'evidence.json']),
  )
  for (const { path, sha256 } of artifacts) expect(digestOfBytes(readFileSync(path))).toBe(sha256)
})

it('says where it looked for a Job', async () => {
  const place = settings.databaseUrl ? 'the database at DATABASE_URL' : settings.home
  expect((await cli('job', 'show', 'latest:none')).stderr).toContain(`Looked in ${place}.`)
})

it('lists five failures after a run, and counts the rest', async () => {
  const { stdout } = await cli('run', writeEval('many'), '--attempts', '7')
  expect(stdout.match(/^trl_/gm)).toHaveLength(5)
  expect(stdout).toContain('And 2 more: npx trialbook job show job_')
  expect(stdout).not.toContain('For a cost')
})

it('exits with 1 under --fail-under, and with 0 on it', async () => {
  const file = writeEval('gate')
  const under = await cli('run', file, '--fail-under', '51%')
  expect(under).toMatchObject({ status: 1, stderr: expect.stringContaining('echo scored 50.0%, under') })
  expect(under.stdout).toMatch(/http:\/\/\S+\/jobs\/job_\w+/)
  expect((await cli('run', file, '--fail-under', '0.5')).status).toBe(0)
})

it('exits with 1 when no Trial succeeded', async () => {
  const { status, stdout } = await cli(
    'run',
    writeEval('broken', "() => { throw new Error('no') }"),
    '--json',
  )
  expect([status, JSON.parse(stdout).status]).toEqual([1, 'failed'])
})

it.each([[[]], [['--dry-run']]])(
  'warns of a Harness that expects the input alone, with %j',
  async (flags) => {
    const { stderr } = await cli('run', writeEval('slip', '(input: string) => `${input}`'), ...flags)
    expect(stderr).toContain('The Harness of "echo" calls its first parameter `input`')
  },
)

it('reads back a Job with a number as long as a bigint', async () => {
  const source = `export default {
    tasks: [{ name: 'a', expected: 1e18 }],
    agents: [{ name: 'mine', harness: () => ({ output: 1e18 }) }],
    verifiers: [{ name: 'same', check: ({ output, task }) => ({ score: output === 1e18, scores: { gap: -task.expected } }) }],
  }`
  const run = await json('run', join(temporaryFolder({ 'long.eval.ts': source }), 'long.eval.ts'))
  expect((await json('trial', 'show', run.trials[0].id)).verifiers).toMatchObject([
    { score: 1, scores: { gap: -1e18 } },
  ])
})

it('plans a dry run, and stores nothing', async () => {
  const home = join(temporaryFolder(), 'home')
  const args = [
    'run',
    writeEval('dry'),
    '--dry-run',
    '--json',
    '--model',
    'openai/x',
    '--attempts',
    '3',
    '--task',
    'b',
  ]
  const { stdout } = await runCli({ home, databaseUrl: null }, args)
  expect(JSON.parse(stdout)).toMatchObject({
    trial_count: 3,
    agents: [{ model: 'openai/x' }],
    tasks: [{ name: 'b' }],
  })
  expect(existsSync(home)).toBe(false)
})

it.each([
  [['run'], 2, 'missing required argument'],
  [['run', 'x.eval.ts', '--fail-under', '80'], 2, 'from 0 to 1'],
  [['run', 'x.eval.ts', '--attempts', '0'], 2, 'whole number'],
  [['run', 'x.eval.ts'], 1, 'no eval file at x.eval.ts'],
  [['trial', 'show', 'nothing'], 1, 'No Trial has an id'],
  [['job', 'show', 'trl_0a'], 1, "That is how a Trial's id starts."],
  [['job', 'show', 'my-name'], 1, 'For ids, run: npx trialbook job list'],
])('answers %j with status %i and no stack trace', async (args, status, message) => {
  const result = await cli(...args)
  expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(message) })
  expect(result.stderr).not.toMatch(/\n\s+at /)
})

it('follows a Trial and its Job to the end from other processes', async () => {
  const go = join(temporaryFolder(), 'go')
  const waiting = `async ({ input }) => {
    while (!existsSync(${JSON.stringify(go)})) await new Promise((resolve) => setTimeout(resolve, 50))
    return input
  }`
  const running = cli('run', writeEval('followed', waiting))
  const job = await vi.waitUntil(
    async () =>
      (await json('job', 'list')).items.find(({ name, trial_count }) => name === 'followed' && trial_count),
    { timeout: 90_000 },
  )
  const { trials } = await json('job', 'show', job.id)
  const following = [
    cli('trial', 'show', trials[0].id, '--follow', '--json'),
    cli('job', 'show', job.id, '--follow', '--json'),
  ]
  expect(await json('trial', 'show', trials[0].id)).toMatchObject({ outcome: 'pending' })
  writeFileSync(go, 'go')
  const [ofTrial, ofJob] = await Promise.all([...following, running])
  expect(JSON.parse(ofTrial.stdout)).toMatchObject({ status: 'succeeded', score: 1 })
  expect(ofTrial.stderr).toMatch(/#1 reset → yes[^]*First try: ran to its end/)
  expect(JSON.parse(ofJob.stdout).status).toBe('succeeded')
  expect(ofJob.stderr).toContain('[2/2]')
})
