import { renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { mockModels, says } from '@/test/mocks/model'
import { temporaryFolder, writeFiles } from '@/test/temporary-folder'
import { runEvalFile, type RunRequest } from '../run-eval-file'
import { RecordedJob } from './recorded-job'
import { rerunJob } from './local-jobs'

const PROJECT = {
  'node_modules/shout/package.json': { type: 'module', exports: { import: './index.js' } },
  'node_modules/shout/index.js': `export const shout = (text) => text.toUpperCase()`,
  'lib/word.ts': `export const word = 'hi'`,
  'mark.txt': '!',
  'evals/name.txt': ' you',
  'evals/a.eval.ts': `import { readFileSync } from 'node:fs'
    import { shout } from 'shout'
    import { word } from '../lib/word'
    export default {
      tasks: [{ name: 'one', input: process.env.QUESTION }, { name: 'two' }, { name: 'three' }],
      agents: [
        { name: 'reads', harness: () => shout(word) + readFileSync(__dirname + '/name.txt') + readFileSync('mark.txt') },
        { name: 'idle', harness() {} },
      ],
      verifiers: [{ name: 'greets', check: ({ output }) => output === 'HI you!' }],
    }`,
}

const START = process.cwd()
afterEach(() => process.chdir(START))

async function runProject(overrides: RunRequest['overrides']) {
  const project = join(temporaryFolder(), 'project')
  writeFiles(project, PROJECT)
  process.chdir(project)
  const settings = { home: temporaryFolder() }
  const first = await runEvalFile({ file: 'evals/a.eval.ts', settings, overrides })
  return { project, settings, first, read: (id: string) => RecordedJob.read(settings.home, id) }
}

const scoresOf = ({ trials }: { trials: Iterable<{ score: number | null }> }) =>
  [...trials].map(({ score }) => score)

test('a rerun has the same pins and surroundings after its files are edited, deleted or moved', async () => {
  const overrides = { agents: ['reads'], tasks: ['one', 'two'], attempts: 2 }
  const { project, settings, first, read } = await runProject(overrides)
  const original = await read(first.id)
  writeFiles(project, { 'lib/word.ts': `export const word = 'bye'` })
  rmSync(join(project, 'evals/a.eval.ts'))
  process.chdir(temporaryFolder())

  const second = await rerunJob({ jobId: first.id }, { settings })
  const { job, tasks } = await read(second.id)
  expect(scoresOf(second)).toEqual([1, 1, 1, 1])
  expect(job).toEqual({
    ...original.job,
    id: second.id,
    created_at: expect.any(String),
    link: { kind: 'rerun', job_id: first.id, trial_id: null },
  })
  expect(tasks).toEqual(original.tasks)

  renameSync(project, `${project}-moved`)
  process.chdir(`${project}-moved`)
  expect(scoresOf(await rerunJob({ jobId: second.id }, { settings }))).toEqual([1, 1, 1, 1])
})

test('a Trial is rerun alone, on the model that it was given', async () => {
  await mockModels({ good: [says('HI you!')], poor: [says('No.')] })
  const { settings, first, read } = await runProject({ models: ['openai/poor', 'openai/good'], attempts: 2 })
  const trial = [...first.trials].at(-1)!
  const second = await rerunJob({ jobId: first.id, trial }, { settings })
  expect([...second.trials]).toMatchObject([{ agent: 'openai/good', task: 'three', attempt: 1, score: 1 }])
  expect((await read(second.id)).job.link).toEqual({ kind: 'rerun', job_id: first.id, trial_id: trial.id })
})

test('an eval that no longer comes to its pins is refused', async () => {
  const { settings, first } = await runProject({ agents: ['idle'] })
  vi.stubEnv('QUESTION', 'Another?')
  onTestFinished(() => void vi.unstubAllEnvs())
  await expect(rerunJob({ jobId: first.id }, { settings })).rejects.toThrow('the Task "one" has changed')
})
