import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { packagePath } from '@/lib/system/package-root'
import { runCli } from '@/test/cli'
import { calls, mockModels } from '@/test/mocks/model'
import { runFile } from '@/test/run-eval'
import { temporaryFolder } from '@/test/temporary-folder'
import { markGuess } from './rules'

const FILE = packagePath('examples/wordle/wordle.eval.ts')

test.each([
  ['speed', 'abide', 'absent absent present absent present'],
  ['geese', 'those', 'absent absent absent correct correct'],
  ['label', 'allow', 'present present absent absent present'],
])('%s against %s marks each letter of the secret once', (word, secret, marks) => {
  expect(markGuess(word, secret).join(' ')).toBe(marks)
})

test('a run shows wins, losses, a max_turns stop, one retried Trial and Trials awaiting review', async () => {
  const { report, trialOf, directory } = await runFile(FILE, { overrides: { concurrency: 40 } })
  const { trials } = report

  expect(trials).toHaveLength(4 * 14 * 2)
  expect(new Set(trials.map(({ verdict }) => verdict))).toEqual(new Set(['passed', 'failed', 'unassessed']))
  expect(trials.filter(({ stop_reason }) => stop_reason === 'max_turns')).toHaveLength(4)
  expect(trials.filter(({ status }) => status === 'awaiting_review')).toHaveLength(4 * 3 * 2)
  const histories = trials.map(({ id }) => trialOf(id).codes).filter((codes) => codes.length > 1)
  expect(histories).toEqual([['provider_unavailable', null]])
  expect(trialOf('solver').records.at(-1)).toMatchObject({ view: { kind: 'marks-grid' }, terminated: true })
  expect(existsSync(join(directory, 'sources/words.ts'))).toBe(true)
})

test('another model plays the same file, and is never sent the secret', async () => {
  const { requests } = await mockModels({
    m: [calls('guess', '{"word":"CRANE"}'), calls('guess', '{"word":"plant"}')],
  })
  const { report } = await runFile(FILE, {
    overrides: { models: ['openai/m'], tasks: ['plant'], attempts: 1 },
  })
  expect(report.trials).toMatchObject([{ agent: 'openai/m', verdict: 'passed' }])
  expect(JSON.stringify(requests)).not.toContain('plant')
})

test('the command prints one JSON document, and exits 2 on an Agent that is not there', async () => {
  const settings = { home: temporaryFolder(), databaseUrl: null }
  const run = await runCli(settings, ['run', FILE, '--agent', 'solver', '--task', 'tiger', '--json'])
  expect(run.status).toBe(0)
  expect(JSON.parse(run.stdout)).toMatchObject({
    status: 'succeeded',
    trials: [{ attempt: 1 }, { attempt: 2 }],
  })
  expect(run.stderr).toContain('[2/2] solver on tiger')

  const wrong = await runCli(settings, ['run', FILE, '--agent', 'nobody'])
  expect(wrong).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Choose from: solver, sim-large'),
  })
})
