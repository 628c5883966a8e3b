import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import * as sdk from '@/lib/sdk'
import { temporaryFolder } from '@/test/temporary-folder'
import { prepareEval, termsOf } from '../load/prepare-eval'
import { planReuse } from '../reuse/plan-reuse'

afterEach(() => vi.unstubAllEnvs())

async function survey(agent: string, files: Record<string, string> = {}, top = '') {
  const folder = temporaryFolder({
    ...files,
    'own/index.js': 'exports.answer = () => 1',
    'a.eval.ts': `import { readFileSync } from 'node:fs'
      import { commandHarness } from 'trialbook'
      ${top}
      export default { tasks: [{ name: 'a', input: 'a' }], agents: [{ name: 'x', ${agent} }] }`,
  })
  mkdirSync(join(folder, 'node_modules'))
  symlinkSync(join(folder, 'own'), join(folder, 'node_modules/own'))
  const { unseenAgents, plan } = await prepareEval(join(folder, 'a.eval.ts'), {}, sdk)
  return { unseen: unseenAgents.get('x'), unpinned: plan.job.agents[0].unpinned }
}

const MODEL = `model: { specificationVersion: 'v3', provider: 'p', modelId: 'm', doGenerate() {} }`
const PYTHON = { 'agent.py': 'import os\nfrom helper import answer', 'helper.py': '' }
const NODE = `harness: commandHarness({ command: ['node', 'run/a.mjs'] })`
const NESTED = `harness: commandHarness({ command: ['python3', 'run/a.py'] })`
const ALIASES = '{ "compilerOptions": { "paths": { "@/*": ["./lib/*"] } } }'

test.each([
  [`harness: () => readFileSync('prompt.txt')`, {}, '', 'reads files'],
  [
    `harness: answer`,
    { 'b.ts': `export const answer = () => fetch('/')` },
    `import { answer } from './b'`,
    'service',
  ],
  [`harness: answer`, {}, `import { answer } from 'own'`, 'package own'],
  [MODEL.replace('{} }', `{ fetch('/') } }`), {}, '', 'service'],
  [`harness: commandHarness({ command: ['true'] })`, {}, '', 'installed'],
  [`harness: commandHarness({ command: ['python3', 'agent.py'] })`, PYTHON, '', 'helper.py'],
  [
    `harness: ({ input }) => readFileSync(new URL('./prompts/' + input, import.meta.url))`,
    {},
    '',
    'reads files',
  ],
  [NODE, { 'run/a.mjs': `import '../run/deep/b.js'`, 'run/deep/b.js': '' }, '', 'b.js'],
  [NODE, { 'run/a.mjs': `import '@/b'`, 'lib/b.ts': '', 'tsconfig.json': ALIASES }, '', 'b.ts'],
  [NODE, { 'run/a.mjs': `import 'own'` }, '', 'package own'],
  [NESTED, { '.git': '', 'run/a.py': 'from shop.agent import run', 'src/shop/agent.py': '' }, '', 'shop'],
  [NESTED, { '.git': '', 'run/a.py': 'from run.brain import run', 'run/brain.py': '' }, '', 'brain.py'],
  [NESTED, { '.git': '', 'run/a.py': 'ROOT / "prompts" / name', 'prompts/a.md': '' }, '', 'prompts'],
])('%s is not all in its pin, unless it has a version', async (agent, files, top, cause) => {
  expect((await survey(agent, files, top)).unseen).toContain(cause)
  expect((await survey(`version: '1', ${agent}`, files, top)).unseen).toBeUndefined()
})

test.each([
  [`model: 'openai/m', instructions: readFileSync(new URL(import.meta.url), 'utf8')`, {}],
  [`harness: () => readFileSync(new URL('./prompt.txt', import.meta.url))`, { 'prompt.txt': 'Hi' }],
  [`harness: ({ agent }) => agent.fetch('/')`, {}],
  [`harness: commandHarness({ command: ['python3', 'agent.py'], files: ['helper.py'] })`, PYTHON],
  [
    NESTED,
    {
      '.git': '',
      'run/a.py': '#!/usr/bin/env python3\n{"tools": task["tools"]}',
      'bin/a': '',
      'tools/a': '',
    },
  ],
])('%s is all in its pin', async (agent, files) => {
  expect(await survey(agent, files)).toEqual({})
})

test('the variables that a Harness names get digests, but for secrets and addresses', async () => {
  const harness = `harness: (_) => [process.env.STYLE, process.env.MY_API_KEY, process.env.MY_URL]`
  vi.stubEnv('_', './node_modules/.bin/trialbook')
  vi.stubEnv('MY_API_KEY', 'sk-0123456789abcdef')
  vi.stubEnv('MY_URL', 'http://127.0.0.1:1')
  vi.stubEnv('STYLE', 'brief')
  const { unpinned } = await survey(harness)
  expect(Object.keys(unpinned!)).toEqual(['STYLE'])
  vi.stubEnv('MY_API_KEY', '')
  expect((await survey(harness)).unpinned).toEqual(unpinned)
  vi.stubEnv('STYLE', 'long')
  expect((await survey(harness)).unpinned).not.toEqual(unpinned)
})

test.each([
  [`harness: () => readFileSync('prompt.md')`, { 'prompt.md': '', 'other.md': '' }, ['prompt.md']],
  [`harness: () => readFileSync('orders.db')`, { 'orders.db': '' }, []],
  [
    NESTED,
    {
      'run/a.py': 'basicConfig(filename="agent_log.txt"); HERE / "logs" / name; read("catalog.txt")',
      'run/agent_log.txt': '',
      'run/logs/1.txt': '',
      'run/catalog.txt': '',
    },
    ['catalog.txt'],
  ],
  [`harness: (_, fs) => fs.writeFileSync('notes.md', readFileSync('notes.md'))`, { 'notes.md': '' }, []],
  [
    NESTED,
    {
      '.git': '',
      'run/a.py': 'from shop.agent import run',
      'src/shop/agent.py': 'ROOT / "prompts" / name',
      'prompts/terse.j2': '',
    },
    ['agent.py', 'terse.j2'],
  ],
  [
    NESTED,
    { 'run/a.py': 'import helper', 'run/helper.py': 'open("out/b.py", "w")', 'run/out/b.py': '' },
    ['helper.py'],
  ],
])(
  '%s gets digests of the code and prompts that it uses, but not of its output',
  async (agent, files, names) => {
    const { unpinned = {} } = await survey(agent, files)
    expect(Object.keys(unpinned)).toEqual(names.map((name) => `the file ${name}`))
  },
)

test('the code of a model object gets a digest', async () => {
  const before = await survey(MODEL)
  expect(await survey(`instructions: 'Other.', ${MODEL}`)).toEqual({ unpinned: before.unpinned })
  expect(await survey(MODEL.replace('{} }', '{ return 1 } }'))).not.toEqual(before)
})

test.each([
  ['a Harness', `harness: () => answer()`, ''],
  ['a module of its own', `harness: viaModule`, ''],
  ['a program', `harness: commandHarness({ command: ['node', 'b.mjs'] })`, ''],
  [
    'its Environment',
    `model: 'openai/m'`,
    `environment: { reset: () => ({ observation: answer() }), actions: {} },`,
  ],
  ['the setup of its endpoint', `model: 'openai/m', endpoint: (url) => url`, `setup: () => answer(),`],
])(
  'an upgrade of a package that %s imports has it played again, under the same pins',
  async (_, agent, rest) => {
    async function prepare(version: string) {
      const folder = temporaryFolder({
        'node_modules/@kit/llm/package.json': JSON.stringify({ version }),
        'node_modules/@kit/llm/index.js': 'exports.answer = () => 1',
        'b.mjs': `import { answer } from '@kit/llm'\nexport const viaModule = () => answer()`,
        'a.eval.ts': `import { commandHarness } from 'trialbook'
        import { answer } from '@kit/llm'
        import { viaModule } from './b.mjs'
        export default { tasks: [{ name: 'a', input: 'a' }], ${rest} agents: [{ name: 'x', ${agent} }] }`,
      })
      return prepareEval(join(folder, 'a.eval.ts'), {}, sdk)
    }
    const { job, tasks } = (await prepare('1.0.0')).plan
    const trials = [{ agent: 'x', task: 'a', attempt: 1, status: 'succeeded' }]
    const original = { job, tasks: [...tasks.values()], trials }
    const [same, upgraded] = [await prepare('1.0.0'), await prepare('1.1.0')]
    const reuse = (prepared) => planReuse(original, prepared.plan, termsOf(prepared)).summary
    expect(reuse(same)).toMatchObject({ carried: 1, played: 0 })
    expect(reuse(upgraded).agents[0].causes).toEqual([
      { cause: 'the package @kit/llm went from 1.0.0 to 1.1.0', trials: 1 },
    ])
    expect(upgraded.plan.job.agents[0].content_hash).toBe(job.agents[0].content_hash)
  },
)

test("the variables that an Environment names count as its Agents'", async () => {
  vi.stubEnv('LEVEL', 'hard')
  const environment = `environment: { reset: () => ({ observation: process.env.LEVEL }), actions: {} }`
  const folder = temporaryFolder({
    'a.eval.ts': `export default { tasks: [{ name: 'a', input: 'a' }], ${environment}, agents: [{ name: 'x', model: 'openai/m' }] }`,
  })
  const { plan } = await prepareEval(join(folder, 'a.eval.ts'), {}, sdk)
  expect(Object.keys(plan.job.agents[0].unpinned!)).toEqual(['LEVEL'])
})
