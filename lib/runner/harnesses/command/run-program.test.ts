import { execFileSync, spawnSync } from 'node:child_process'
import { chmodSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { commandHarness } from '@/lib/sdk'
import { startCli } from '@/test/cli'
import { MOCK_KEY, mockModels } from '@/test/mocks/model'
import { playHarness } from '@/test/play-harness'
import { playProgram } from '@/test/play-program'
import { runFile } from '@/test/run-eval'
import { temporaryFolder, writeFiles } from '@/test/temporary-folder'
import { rerunJob } from '../../jobs/local-jobs'
import { planEvalFile } from '../../plan-eval-file'
import { runEvalFile } from '../../run-eval-file'

const PATIENTLY = { timeout: 60_000 }

/** It and its child ignore SIGTERM. It notes the ids of both, and of the process that started it. */
const stubborn = (last: string) => `trap '' TERM; sleep 600 & echo $$ $! $PPID > "$NOTE"; echo begun; ${last}`

function project(options: string, files: Record<string, string>, more = '') {
  const folder = temporaryFolder({
    ...files,
    'a.eval.ts': `import { commandHarness } from 'trialbook'
      const harness = commandHarness({ env: { NOTE: __dirname + '/note' }, ${options} })
      export default {
        tasks: [{ name: 'one' }],
        environment: { reset: () => ({ observation: 0 }), actions: {} },
        agents: [{ name: 'a', harness }],
        verifiers: [{ name: 'hi', check: ({ output }) => output === 'hi there' }],
        ${more}
      }`,
  })
  const noted = () =>
    vi.waitFor(
      () =>
        /^(\d+) (\d+) (\d+)\n/
          .exec(readFileSync(join(folder, 'note'), 'utf8'))!
          .slice(1)
          .map(Number),
      PATIENTLY,
    )
  return { folder, file: join(folder, 'a.eval.ts'), noted }
}

/** A process that nobody has reaped is dead too. */
async function expectGone(pids: number[]) {
  const states = () => spawnSync('ps', ['-o', 'stat=', '-p', pids.join()], { encoding: 'utf8' }).stdout
  await vi.waitFor(() => expect(states()).not.toMatch(/^\s*[^Z\s]/m), PATIENTLY)
}

test('what it prints is its answer and its logs, and its files are artifacts', async () => {
  const { result, files } = await playProgram(
    `console.log(' Hi. '); console.error('Hm.'); fs.writeFileSync('a.txt', 'A')`,
  )
  expect(result).toMatchObject({ output: 'Hi.', stop_reason: 'agent_finished', usage: { cost_usd: null } })
  expect(files).toMatchObject({ 'stdout.log': ' Hi. \n', 'stderr.log': 'Hm.\n', 'agent/a.txt': 'A' })
})

test('a flood is cut in the log, and the answer is its end', async () => {
  const { result, files } = await playProgram(`console.log('x'.repeat(7e6) + 'end')`)
  expect(result.output === `${'x'.repeat(999_996)}end`).toBe(true)
  expect(files['stdout.log'].slice(-40)).toContain('[The rest would pass 5 MB.]')
})

test("the program inherits none of the runner's secrets", async () => {
  await mockModels({})
  const secrets = {
    AWS_ACCESS_KEY_ID: 'bucket-key-id',
    AWS_SECRET_ACCESS_KEY: 'bucket-secret',
    AWS_SESSION_TOKEN: 'bucket-token',
    AWS_ENDPOINT_URL: 'http://user:bucket-password@127.0.0.1:1',
    TRIALBOOK_TOKEN: 't',
    DATABASE_URL: 'postgres://db',
    AZURE_KEY: 'k',
    ALIAS: `Bearer ${MOCK_KEY}`,
  }
  for (const [name, value] of Object.entries({ ...secrets, COLOUR: 'blue' })) vi.stubEnv(name, value)
  const { result } = await playProgram(`await answer(btoa(encodeURI(JSON.stringify(process.env))))`, {
    model: 'openai/m',
  })
  const text = decodeURI(atob(String(result.output)))
  const variables = JSON.parse(text)
  expect(text.includes(MOCK_KEY)).toBe(false)
  expect(
    [...Object.keys(secrets), 'OPENROUTER_API_KEY', 'COLOUR'].filter((name) => name in variables),
  ).toEqual(['COLOUR'])
})

test.each([
  [['no-such-program'], 'not on the PATH'],
  [['./no-such-program'], 'does not exist'],
  [['./program.ts'], 'not executable'],
  [['node', 'no-such-agent.mjs'], 'no-such-agent.mjs, which does not exist'],
  [['env', 'no-such-program'], 'could not be started'],
])('%j is a configuration error', async (command, cause) => {
  const { result } = await playHarness(commandHarness({ command }))
  expect(result).toMatchObject({ error_code: 'configuration', error_message: expect.stringContaining(cause) })
})

test('no shell reads the arguments', async () => {
  const { result } = await playHarness(commandHarness({ command: ['echo', '$HOME; `id` *'] }))
  expect(result.output).toBe('$HOME; `id` *')
  expect(() => commandHarness({ command: 'echo hi' as never })).toThrow('must be a list')
})

test.each([
  ['exits', 'exit', 60, 'agent_finished'],
  ['runs out of time', 'wait', 1, 'max_seconds'],
])('the whole group ends when the program %s', async (_, last, seconds, stop_reason) => {
  const { file, noted } = project(
    `command: ['sh', 'a.sh']`,
    { 'a.sh': stubborn(last) },
    `limits: { seconds: ${seconds} }`,
  )
  const trial = (await runFile(file)).trialOf('a')
  expect(trial.result).toMatchObject({ status: 'succeeded', stop_reason })
  await expectGone(await noted())
})

test('the whole group ends on cancel', async () => {
  const { file, noted } = project(`command: ['sh', 'a.sh']`, { 'a.sh': stubborn('wait') })
  const cancel = new AbortController()
  const running = runFile(file, { signal: cancel.signal })
  const pids = await noted()
  cancel.abort()
  expect((await running).trialOf('a').status).toBe('cancelled')
  await expectGone(pids)
})

test('the whole group ends when the runner and its child are killed', async () => {
  const { file, noted } = project(`command: ['sh', 'a.sh']`, { 'a.sh': stubborn('wait') })
  vi.stubEnv('TMPDIR', temporaryFolder())
  onTestFinished(() => void vi.unstubAllEnvs())
  const runner = startCli({ home: temporaryFolder(), databaseUrl: null }, ['run', file])
  const pids = await noted()
  // The runner tells of a group in the moment after it has started it.
  await vi.waitFor(
    () => expect(execFileSync('pgrep', ['-P', String(pids[2])], { encoding: 'utf8' })).toMatch(/\d\n\d/),
    PATIENTLY,
  )
  process.kill(-runner.pid!, 'SIGKILL')
  await expectGone(pids)
})

test("the program's files are in the Agent's pin alone, and a rerun plays them as they were", async () => {
  const files = { 'a.sh': '#!/bin/sh\necho hi $(cat "${0%/*}/words/last.txt")', 'words/last.txt': 'there' }
  const { folder, file } = project(`command: ['./a.sh'], files: ['words']`, files)
  chmodSync(join(folder, 'a.sh'), 0o755)
  const settings = { home: temporaryFolder() }
  const first = await runEvalFile({ file, settings })
  const plans = []
  for (const edit of [{}, { 'words/__pycache__/x': '' }, { 'a.sh': 'exit' }, { 'words/last.txt': 'you' }]) {
    writeFiles(folder, edit)
    plans.push(await planEvalFile({ file, overrides: {} }))
  }
  const pins = plans.map(({ job }) => job.agents[0].content_hash)
  expect(pins.map((pin) => pins.indexOf(pin))).toEqual([0, 0, 2, 3])
  expect(new Set(plans.map(({ tasks }) => [...tasks.values()][0].pin.content_hash)).size).toBe(1)
  const again = await rerunJob({ jobId: first.id }, { settings })
  expect([first, again].map(({ trials }) => [...trials][0].score)).toEqual([1, 1])
})

test('a program that is edited during the Job does not run under the old pin', async () => {
  const { file } = project(
    `command: ['sh', 'a.sh']`,
    { 'a.sh': 'echo "#" >> "$0"' },
    'attempts: 2, concurrency: 1',
  )
  const { report, trialOf } = await runFile(file)
  expect(report.trials.map(({ id }) => trialOf(id).codes)).toEqual([[null], ['configuration']])
})

test('a missing one of `files` stops the Job before it starts', async () => {
  await expect(runFile(project(`command: ['true'], files: ['gone.py']`, {}).file)).rejects.toThrow(
    'gone.py, which `files` names',
  )
})
