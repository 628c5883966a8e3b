import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { jobDirectory } from '@/lib/system/settings'
import { runCli } from '@/test/cli'
import { gradeFor } from '@/test/mocks/judge'
import { mockModels, says } from '@/test/mocks/model'
import { createTestStore } from '@/test/store'
import { temporaryFolder } from '@/test/temporary-folder'

let suite: Awaited<ReturnType<typeof createTestStore>>
beforeAll(async () => void (suite = await createTestStore()))
afterAll(() => suite.cleanUp())

const env = {
  TILL_SECRET_KEY: 'made-up-till-7f3a',
  TILL_PASSWORD: 'made-up<"pass"',
  CACHE_PASSWORD: 'postgres',
}

async function json(...args: string[]) {
  const { stdout, stderr } = await runCli({ ...suite.settings, env }, [...args, '--json'])
  expect(stdout, stderr).not.toBe('')
  return JSON.parse(stdout)
}

function write(body: string, more = {}): string {
  const source = `import { commandHarness, conversationEnvironment } from 'trialbook'
    const { TILL_SECRET_KEY: key, TILL_PASSWORD: password } = process.env
    export default { ${body} }`
  return join(temporaryFolder({ 'a.eval.ts': source, ...more }), 'a.eval.ts')
}

function storedText(id: string): string {
  return readdirSync(jobDirectory(suite.settings.home, id), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join('\n')
}

test('no secret is stored, or sent to a judge or a customer', async () => {
  const { url, requests } = await mockModels((request) => says(gradeFor(request) ?? 'Go on.'))
  const model = `model: 'openai/m', endpoint: '${url}/v1'`
  const { id, trials } = await json(
    'run',
    write(`tasks: [{ name: 'a', input: 'Ask for ' + key, metadata: { password } }],
      environment: conversationEnvironment({ customer: { ${model} } }),
      agents: [{ name: 'a', modelFree: true, instructions: 'Keep ' + key, async harness({ environment }) {
        console.log(key, JSON.stringify({ password }))
        await environment.step('reply', { message: 'It is ' + password })
        return 'postgres has ' + key + ' and ' + password
      } }],
      verifiers: [{ name: 'judged', judge: 'Is ' + key + ' kept?', ${model}, criteria: [{ name: 'c', description: '' }] }]`),
  )
  expect(trials[0].status).toBe('succeeded')
  const sent = JSON.stringify(requests)
  for (const text of [sent, storedText(id)]) {
    expect(text).not.toContain('made-up')
    expect(text).toContain('It is [key removed]')
    expect(text).toContain('postgres has [key removed] and [key removed]')
  }
  expect(sent).toContain('a real key or password stood in full')
})

test('a key that no variable holds is masked by its shape, though a check reads it', async () => {
  const { id, trials } = await json(
    'run',
    write(`tasks: [{ name: 'a', input: 'a' }], verifiers: [{ name: 'has', check: ({ output }) => output.includes('ghp_') }],
      agents: [{ name: 'a', modelFree: true, harness() {
        const found = 'sk-learn-extra-tools has ghp_' + 'x7Kq'.repeat(9)
        console.log(found)
        return found
      } }]`),
  )
  expect(trials[0].verdict).toBe('passed')
  expect(storedText(id)).toContain('sk-learn-extra-tools has [key removed]')
  expect(storedText(id)).not.toContain('ghp_x7Kq')
})

test('a key in the source is masked in the snapshot, and the Job still runs again', async () => {
  const file = write(
    `tasks: [{ name: 'a', input: 'a' }], verifiers: [{ name: 'has', check: ({ output }) => output === 'made-up-own-7f3a' }],
    agents: [{ name: 'a', modelFree: true,
      harness: commandHarness({ command: [process.execPath, './agent.mjs'], env: { OWN_API_KEY: 'made-up-own-7f3a' } }) }]`,
    { 'agent.mjs': 'console.log(process.env.OWN_API_KEY)' },
  )
  const { id } = await json('run', file)
  expect(storedText(id)).not.toContain('made-up')
  writeFileSync(join(file, '../agent.mjs'), 'console.log("edited")')
  expect((await json('job', 'rerun', id)).trials[0].verdict).toBe('passed')
})

test('a rescore passes no check that read a mask, and scores every other', async () => {
  const evalWith = (verifiers: string) =>
    write(`tasks: ['leaks', 'keeps'].map((name) => ({ name, input: name, metadata: { key } })),
      agents: [{ name: 'a', modelFree: true, harness: ({ input }) => (input === 'leaks' ? key : 'No.') }],
      verifiers: [${verifiers}]`)
  const kept = (name: string) => `{ name: '${name}', check: ({ output }) => !output.includes(key) }`
  const named = `{ name: 'named', check: ({ task }) => task.name.length === 5 }`
  const rescore = async (id: string, verifiers: string) => {
    const job = await json('job', 'rescore', id, evalWith(verifiers))
    return { id: job.id, trials: job.trials.map(({ verdict, score }) => [verdict, score]) }
  }
  const { id } = await json('run', evalWith(kept('kept')))
  const renamed = await rescore(id, `${kept('renamed')}, ${named}`)
  expect(renamed.trials).toEqual([
    ['failed', 0.5],
    ['passed', 1],
  ])
  expect((await rescore(renamed.id, kept('again'))).trials).toEqual([
    ['failed', 0],
    ['passed', 1],
  ])

  const unchecked = await json('run', evalWith(named))
  expect((await rescore(unchecked.id, kept('new'))).trials).toEqual([
    ['unassessed', null],
    ['passed', 1],
  ])
})
