import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { prepareEval } from '@/lib/runner/load/prepare-eval'
import { mockModels, says } from '@/test/mocks/model'
import { temporaryFolder } from '@/test/temporary-folder'
import * as sdk from '.'

const { defineEval, matrix, runJob } = sdk

async function planOf(agents: string, { above = '', overrides = {}, files = {} } = {}) {
  const source = `import { defineEval, matrix } from 'trialbook'
${above}
export default defineEval({
  tasks: [
    { name: 'refund-1', input: { city: 'Oslo' }, tags: ['billing'] },
    { name: 'refund-2', input: { city: 'Rome' }, tags: ['billing', 'hard'] },
    { name: 'refund-*', input: { city: 'Bern' } },
    { name: 'login[1]', input: { city: 'Riga' }, tags: ['hard'] },
  ],
  agents: ${agents},
  verifiers: [{ name: 'always', check: () => true }],
})`
  const file = join(temporaryFolder({ 'a.eval.ts': source, ...files }), 'a.eval.ts')
  return (await prepareEval(file, overrides, sdk)).plan
}

const MODELS = `models: ['openai/small', 'anthropic/large']`
const TWO = `matrix({ prompts: { terse: 'OLD {{city}}', kind: 'Please: {{city}}' }, ${MODELS} })`
const namesOf = ({ job }) => job.agents.map(({ name }) => name)

describe('an edit of one prompt changes the pins of its Agents alone', () => {
  test.each([
    ['templates', TWO, ''],
    ['functions', `matrix({ prompts: { terse: (i) => 'OLD' + i, kind: (i) => i }, ${MODELS} })`, ''],
    [
      'what a function uses',
      `matrix({ prompts, ${MODELS} })`,
      `const A = 'OLD', prompts = { terse: (i) => A + i, kind: (i) => i }`,
    ],
    [
      'beside Harnesses',
      `[{ name: 'own', prompt: (i) => i, harness: () => 'x' }, ...grid, { name: 'last', harness: () => 'y' }]`,
      `const grid = matrix({ prompts: { kind: (i) => i, terse: 'OLD {{city}}' }, ${MODELS}, harness: () => 'z' })`,
    ],
  ])('%s', async (_name, agents, above) => {
    const before = await planOf(agents, { above })
    const after = await planOf(agents.replace('OLD', 'NEW'), { above: above.replace('OLD', 'NEW') })
    const changed = after.job.agents.filter(
      (agent, index) => agent.content_hash !== before.job.agents[index].content_hash,
    )
    expect(changed.map(({ name }) => name)).toEqual(['terse/small', 'terse/large'])
    expect(after.job.benchmark).toEqual(before.job.benchmark)
    expect(after.job.verifiers).toEqual(before.job.verifiers)
  })
})

describe('function prompts that are imported from one module', () => {
  const NAMED = `const A = 'OLD'\nexport const terse = (i) => A + i\nexport function kind(i) { return i }`
  const OBJECT = `{ terse: (i) => 'OLD' + i, kind(i) { return i } }`
  const PAIR = `import { kind, terse } from './p'`
  const EXPORTS = `export const terse = (i) => A + i, kind = (i) => A + i`
  const [TERSE, BOTH] = [['terse/a'], ['terse/a', 'kind/a']]

  test.each([
    [PAIR, '{ terse, kind }', NAMED, TERSE],
    [`import * as p from './p'`, '{ terse: p.terse, kind: p.kind }', NAMED, TERSE],
    [`import * as p from './p'`, 'p', NAMED, TERSE],
    [`import { p } from './p'`, 'p', `export const p = ${OBJECT}`, TERSE],
    [`import p from './p'`, 'p', `export default ${OBJECT}`, TERSE],
    [PAIR, '{ terse, kind }', `const A = 'OLD'\n${EXPORTS}`, BOTH],
    [PAIR, '{ terse, kind }', `const A = []\nA.push('OLD')\n${EXPORTS}`, BOTH],
    [PAIR, '{ terse, kind }', `import { A } from './q'\n${EXPORTS}`, BOTH],
    [PAIR, '{ terse, kind }', `export { kind, terse } from './q'`, BOTH],
    [
      `import { kind, set, terse } from './p'\nset()`,
      '{ terse, kind }',
      `let A\nexport const set = () => { A = 'OLD' }\n${EXPORTS}`,
      BOTH,
    ],
    [
      `import { p } from './p'`,
      'p',
      `export const p = { terse: (i) => i, kind: (i) => i }\np.terse = (i) => 'OLD' + i`,
      BOTH,
    ],
  ])('are pinned each by what it reaches (%#)', async (above, prompts, module, names) => {
    const agentsWith = async (word: string) => {
      const other = `export const A = '${word}', terse = (i) => A + i, kind = (i) => i`
      const files = { 'p.ts': module.replace('OLD', word), 'q.ts': other }
      return (await planOf(`matrix({ prompts: ${prompts}, models: ['openai/a'] })`, { above, files })).job
        .agents
    }
    const [before, after] = [await agentsWith('OLD'), await agentsWith('NEW')]
    const changed = after.filter(({ content_hash }, index) => content_hash !== before[index].content_hash)
    expect(changed.map(({ name }) => name)).toEqual(names)
    expect(after[0].content_hash).not.toBe(after[1].content_hash)
  })
})

test('a prompt that closes over a variable is pinned with it', async () => {
  const agents = `['OLD'].flatMap((word) => matrix({ prompts: { a: (i) => word + i }, ${MODELS} }))`
  const [before, after] = [await planOf(agents), await planOf(agents.replace('OLD', 'NEW'))]
  expect(after.job.agents[0].content_hash).not.toBe(before.job.agents[0].content_hash)
})

test('the plan holds a template as text, and --model keeps the prompts', async () => {
  const { job } = await planOf(TWO, {
    overrides: { models: ['openai/x', 'azure/x', 'google/y'], agents: ['terse/*'] },
  })
  expect(job.agents.map(({ name, prompt }) => [name, prompt])).toEqual(
    ['terse/openai/x', 'terse/azure/x', 'terse/y'].map((name) => [name, 'OLD {{city}}']),
  )
})

test("--model keeps what a matrix asks of every model, and not a model's address or prices", async () => {
  const shared = `prompts: { a: '{{city}}' }, instructions: 'One word.', temperature: 0, reasoning: 'low', maxOutputTokens: 9`
  const own = `endpoint: 'http://127.0.0.1:1', prices: { input: 1, output: 1 }, simulated: true, harness: () => ''`
  const { job } = await planOf(`matrix({ ${shared}, ${own}, ${MODELS} })`, {
    overrides: { models: ['openai/x'] },
  })
  expect(job.agents).toEqual((await planOf(`matrix({ ${shared}, models: ['openai/x'] })`)).job.agents)
})

test.each([
  [{ tasks: ['refund-?'] }, ['refund-1', 'refund-2', 'refund-*']],
  [{ tasks: ['refund-*'] }, ['refund-*']],
  [{ tasks: ['*[1]', '*2'] }, ['refund-2', 'login[1]']],
  [{ taskTags: ['hard', 'bill*'] }, ['refund-1', 'refund-2', 'login[1]']],
  [{ tasks: ['ref*'], taskTags: ['hard'] }, ['refund-2']],
])('%j chooses Tasks', async (overrides, names) => {
  const plan = await planOf(TWO, { overrides: { ...overrides, agents: ['*/small'] } })
  expect([[...plan.tasks.keys()], namesOf(plan)]).toEqual([names, ['terse/small', 'kind/small']])
})

test.each([
  [TWO, { taskTags: ['easy'] }, 'has the tag "easy". Choose from: billing, hard'],
  [TWO, { agents: ['x*'] }, 'There is no Agent named "x*"'],
  [TWO.replace('OLD {{city}}', '{{town}}'), {}, /"refund-1".*"terse\/small".*no \{\{town\}\}.*\{\{city\}\}/],
  [TWO.replace('OLD {{city}}', 'Be brief.'), {}, 'prompts.terse: has no {{input}}'],
  [TWO.replace(`'OLD {{city}}'`, 'async () => "x"'), {}, 'cannot be async'],
  [`matrix({ prompts: ['{{input}}'], ${MODELS} })`, {}, 'prompts: must be prompts by name'],
])('refuses before anything is spent (%#)', async (agents, overrides, message) => {
  await expect(planOf(agents, { overrides })).rejects.toThrow(message)
})

test('a template keeps chats and images, and reads no placeholder in the input', async () => {
  const image = { type: 'image_url', image_url: { url: 'https://example.com/a.png' } }
  const chat = (content: unknown) => [
    { role: 'system', content: 'Hi' },
    { role: 'user', content },
  ]
  const inputs = ['$& {{input}}', { a: 1 }, chat([{ type: 'text', text: 'Who?' }, image])]
  const { trials } = await runJob(
    {
      tasks: inputs.map((input, index) => ({ name: `t${index}`, input })),
      agents: [
        { name: 'echo', prompt: '{{"as": 1}} {{ input }}', harness: ({ input }) => ({ output: input }) },
      ],
    },
    { save: false },
  )
  expect(trials.map(({ output }) => output)).toEqual([
    '{{"as": 1}} $& {{input}}',
    '{{"as": 1}} {"a":1}',
    chat([{ type: 'text', text: '{{"as": 1}} Who?' }, image]),
  ])
})

test('each model is sent each prompt', async () => {
  await mockModels((body) => says(`${body.model} ${body.temperature} ${body.messages.at(-1).content}`))
  const definition = defineEval({
    tasks: [{ name: 'one', input: { trip: { to: 'Oslo' } } }],
    agents: matrix({
      prompts: {
        text: 'To {{trip.to}}',
        code: (input) => input.trip.to.toUpperCase(),
      },
      models: ['openai/a', { name: 'warm', model: 'openai/b', temperature: 1 }],
      temperature: 0,
    }),
  })
  const { trials } = await runJob(definition, { save: false })
  expect(Object.fromEntries(trials.map(({ agent, output }) => [agent, output]))).toEqual({
    'text/a': 'a 0 To Oslo',
    'text/warm': 'b 1 To Oslo',
    'code/a': 'a 0 OSLO',
    'code/warm': 'b 1 OSLO',
  })
})
