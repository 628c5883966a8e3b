import { rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { claimNextRun } from '@/lib/formats/job-folder/control'
import { mockModels, refuses, says } from '@/test/mocks/model'
import { runEval, runFile } from '@/test/run-eval'
import { temporaryFolder } from '@/test/temporary-folder'
import { resumeJob } from './local-jobs'

const homeOf = (directory: string) => ({ home: dirname(dirname(directory)) })

test('after a refused key, one of two resumes plays what is missing and nothing else', async () => {
  const { requests } = await mockModels({ m: [says('Hi'), refuses(401), says('Hi')] })
  const { report, directory } = await runEval(`attempts: 3, concurrency: 1, agents: [
    { name: 'crashes', harness() { throw new Error('Oops') } }, { name: 'asks', model: 'openai/m' }]`)
  expect(report.ending_cause).toEqual({
    code: 'key_refused',
    message: expect.stringContaining('OPENAI_API_KEY'),
  })

  const settings = homeOf(directory)
  const counts: string[] = []
  const resume = () =>
    resumeJob(report.id, {
      settings,
      onProgress: (event) => event.type === 'finished' && counts.push(`${event.finished}/${event.trials}`),
    })
  const results = await Promise.allSettled([resume(), resume()])
  expect(results.flatMap((each) => (each.status === 'rejected' ? [each.reason.code] : []))).toEqual([
    'conflict',
  ])
  expect(counts).toEqual(['1/3', '2/3', '3/3'])

  expect(await resume()).toMatchObject({
    status: 'succeeded',
    ending_reason: null,
    agents: [{ outcomes: { agent_failure: 3 } }, { outcomes: { scored: 3 } }],
    usage: { agent: { calls: 4, input_tokens: 3000 } },
  })
  expect(requests).toHaveLength(4)
})

test('a resume is refused until the variables that its Agent reads are as they were', async () => {
  onTestFinished(() => void vi.unstubAllEnvs())
  await mockModels({ m: [refuses(401), says('Hi')] })
  vi.stubEnv('STYLE', 'brief')
  const { report, directory } = await runEval(
    `agents: [{ name: 'a', model: 'openai/m', prompt: (_) => [process.env.STYLE, process.env.TONE].join() }]`,
  )
  const resume = () => resumeJob(report.id, { settings: homeOf(directory) })
  vi.stubEnv('STYLE', undefined)
  await expect(resume()).rejects.toThrow('since the Job started: STYLE.')
  vi.stubEnv('STYLE', 'brief')
  vi.stubEnv('TONE', 'kind')
  await expect(resume()).rejects.toThrow('since the Job started: TONE.')
  vi.stubEnv('TONE', undefined)
  vi.stubEnv('_', './trialbook')
  expect(await resume()).toMatchObject({ agents: [{ outcomes: { scored: 1 } }] })
})

test('a resume goes on where its user says that a changed variable leaves the Agents the same', async () => {
  onTestFinished(() => void vi.unstubAllEnvs())
  await mockModels({ m: [refuses(401), says('Hi')] })
  vi.stubEnv('BUILD', '1')
  const { report, directory } = await runEval(
    `agents: [{ name: 'a', model: 'openai/m', prompt: () => 'Build ' + process.env.BUILD }]`,
  )
  const settings = homeOf(directory)
  vi.stubEnv('BUILD', '2')
  await expect(resumeJob(report.id, { settings })).rejects.toThrow(`job resume ${report.id} --same-agents`)
  expect(await resumeJob(report.id, { settings, sameAgents: true })).toMatchObject({ status: 'succeeded' })
})

test('a resume is refused until a prompt that is in no pin is as it was, even from a copy of the eval', async () => {
  await mockModels({ m: [refuses(401), says('Hi')] })
  const folder = temporaryFolder({
    '.git': '',
    'prompt.md': 'Be brief.',
    'evals/a.eval.ts': `import { readFileSync } from 'node:fs'
      const prompt = () => readFileSync(import.meta.dirname + '/../prompt.md', 'utf8')
      const harness = async ({ agent }) => (await agent.complete({ messages: [{ role: 'user', content: prompt() }] })).text
      export default { tasks: [{ name: 'a', input: 'a', expected: 'Hi' }], agents: [{ name: 'a', model: 'openai/m', harness }] }`,
  })
  const { report, directory } = await runFile(join(folder, 'evals/a.eval.ts'))
  const resume = () => resumeJob(report.id, { settings: homeOf(directory) })
  writeFileSync(join(folder, 'prompt.md'), 'Be kind.')
  await expect(resume()).rejects.toThrow('since the Job started: the file prompt.md.')
  writeFileSync(join(folder, 'evals/a.eval.ts'), '')
  await expect(resume()).rejects.toThrow('since the Job started: the file prompt.md.')
  rmSync(join(folder, 'prompt.md'))
  await expect(resume()).rejects.toThrow('since the Job started: the file prompt.md.')
  writeFileSync(join(folder, 'prompt.md'), 'Be brief.')
  expect(await resume()).toMatchObject({ status: 'succeeded' })
})

test('a runner stops writing once its Job has been taken over', async () => {
  const run = runEval(`agents: [{ name: 'a', harness() {} }]`, {
    onProgress: (event) => event.type === 'planned' && claimNextRun(event.directory, 0),
  })
  await expect(run).rejects.toThrow('Another process has taken over')
})
