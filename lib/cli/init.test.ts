import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execFileSync } from 'node:child_process'
import { expect, it } from 'vitest'
import { runJob } from '@/lib/sdk'
import { packagePath } from '@/lib/system/package-root'
import { runCli } from '@/test/cli'
import { mockModels, says } from '@/test/mocks/model'
import { runFile } from '@/test/run-eval'
import { temporaryFolder } from '@/test/temporary-folder'

it('writes a small eval that runs with no key, and never overwrites it', async () => {
  const settings = { home: temporaryFolder(), databaseUrl: null }
  const folder = join(temporaryFolder(), 'my evals')
  const file = join(folder, 'first.eval.ts')
  expect((await runCli(settings, ['init', folder])).stdout).toContain(`trialbook run '${file}'`)
  expect(readFileSync(file, 'utf8').trimEnd().split('\n').length).toBeLessThanOrEqual(15)
  const { stdout } = await runCli(settings, ['run', file, '--json'])
  expect(JSON.parse(stdout).agents[0].score).toBeCloseTo(2 / 3)

  writeFileSync(file, 'mine')
  expect(await runCli(settings, ['init', folder])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('already exists'),
  })
  expect(readFileSync(file, 'utf8')).toBe('mine')
})

const STARTER = packagePath('examples', 'starter', 'first.eval.ts')

it('tells a model which answers the starter takes', async () => {
  await mockModels((request) =>
    says(/billing or support/.test(JSON.stringify(request)) ? 'billing' : 'Hello!'),
  )
  const { report } = await runFile(STARTER, { overrides: { models: ['openai/any'] } })
  expect(report.agents[0].score).toBeCloseTo(2 / 3)
})

it('ends a first run with the Task that failed and what to do next, and leaves git nothing to add', async () => {
  const project = temporaryFolder()
  const git = (...args: string[]) => execFileSync('git', args, { cwd: project, encoding: 'utf8' })
  git('init', '--quiet')
  const { stdout } = await runCli({ home: join(project, '.trialbook'), databaseUrl: null }, ['run', STARTER])
  const [, id] = /(trl_\w+) +mine +invoice .*Failed/.exec(stdout)!
  expect(stdout).toContain(`npx trialbook trial show ${id}`)
  expect(stdout).not.toContain('unknown')
  expect(stdout).not.toContain('refund')
  expect(git('status', '--porcelain')).toBe('')
})

it('says how to make the cost known once the Agent may call a model', async () => {
  const home = temporaryFolder({
    'my.eval.ts': readFileSync(STARTER, 'utf8').replace('modelFree: true,', ''),
  })
  const { stdout } = await runCli({ home, databaseUrl: null }, ['run', join(home, 'my.eval.ts')])
  expect(stdout).toContain('`modelFree: true`')
})

it('ignores nothing in a folder that was there before it became the home', async () => {
  const home = temporaryFolder()
  await runJob(STARTER, { home })
  expect(readdirSync(home)).toContain('jobs')
  expect(readdirSync(home)).not.toContain('.gitignore')
})

it.each([[['run', STARTER]], [['job', 'list']]])(
  'says what to do when %j cannot make its home',
  async (args) => {
    const home = join(temporaryFolder({ file: '' }), 'file', 'home')
    const { status, stderr } = await runCli({ home, databaseUrl: null }, args)
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^error: .*cannot write there.*set TRIALBOOK_HOME.*\n$/),
    ])
  },
)
