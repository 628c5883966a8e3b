import { join } from 'node:path'
import { expect, test } from 'vitest'
import * as sdk from '@/lib/sdk'
import { temporaryFolder } from '@/test/temporary-folder'
import { prepareEval } from '../load/prepare-eval'

const FILES = {
  'evals/test.eval.ts': `import { defineEval } from 'trialbook'
import { greet } from './greet.js'
import { answer } from './agent'
const WORDS = new URL(\`./words.txt\`, import.meta.url)
const reply = 'agent-constant'
const table = { limit: 10 }
table.limit = 11
const contains = (word: string) => ({ name: 'contains', check: ({ output: reply }) => reply.includes(word) })
export default defineEval({
  tasks: [{ name: 'one', input: 'task-input' }],
  environment: { reset: () => ({ observation: greet(table.limit, WORDS) }), actions: {} },
  agents: [{ name: 'a', endpoint: 'http://127.0.0.1:4001', harness: () => answer(reply) }],
  verifiers: [contains('verifier-argument')],
})`,
  'evals/greet.ts': `import { word } from '../shared/word'\nexport const greet = () => word`,
  'evals/agent.ts': `export const answer = () => 'agent-module'`,
  'evals/words.txt': 'data-file',
  'shared/word.ts': `export const word = 'deep-import'`,
}

function prepare(from = '', to = '') {
  const files = Object.entries(FILES).map(([path, text]) => [path, text.replaceAll(from, to)])
  return prepareEval(join(temporaryFolder(Object.fromEntries(files)), 'evals/test.eval.ts'), {}, sdk)
}

async function pinsOf(from?: string, to?: string): Promise<Record<string, string | null>> {
  const { job, tasks } = (await prepare(from, to)).plan
  const { data, environment, verifiers } = [...tasks.values()][0].pin
  return { data, environment, verifiers, agent: job.agents[0].content_hash }
}

async function taskPinOf(source: string): Promise<string> {
  const { plan } = await prepareEval(join(temporaryFolder({ 'a.eval.ts': source }), 'a.eval.ts'), {}, sdk)
  return [...plan.tasks.values()][0].pin.content_hash
}

test.each([
  ['another folder', '', '', []],
  ['comments and CRLF', '\n', ' // note\r\n', []],
  ['other quotes', "'deep-import'", '"deep-import"', []],
  ['a wrapped line', 'actions: {} }', '\nactions: {},\n}', []],
  ['another port', '4001', '4002', []],
  ['an added Agent', 'answer(reply) }', "answer(reply) }, { name: 'b', harness() {} }", []],
  ['an added Task', "'task-input' }", "'task-input' }, { name: 'two' }", []],
  ["an Agent's constant, which a Verifier's parameter shadows", 'agent-constant', 'x', ['agent']],
  ["an Agent's module", 'agent-module', 'x', ['agent']],
  ["a Task's input", 'task-input', 'x', ['data']],
  ['a module that the Environment reaches', 'deep-import', 'x', ['environment']],
  ['a data file', 'data-file', 'x', ['environment']],
  ["a statement that changes the Environment's constant", '= 11', '= 12', ['environment']],
  ["a Verifier's factory", 'includes', 'startsWith', ['verifiers']],
  ["the argument of a Verifier's factory", 'verifier-argument', 'x', ['verifiers']],
])('%s changes the right pins', async (_name, from, to, expected) => {
  const [before, after] = [await pinsOf(), await pinsOf(from, to)]
  expect(Object.keys(before).filter((part) => before[part] !== after[part])).toEqual(expected)
})

test('an eval that is built by a function is pinned by its arguments too', async () => {
  const pinWith = async (bar: number) => {
    const source = `const build = (bar) => ({ tasks: [{ name: 'one' }], agents: [{ name: 'a', harness() {} }],
      verifiers: [{ name: 'v', check: ({ turns }) => turns < bar }] })
      export default build(${bar})`
    return taskPinOf(source)
  }
  expect(await pinWith(1)).toBe(await pinWith(1))
  expect(await pinWith(1)).not.toBe(await pinWith(2))
})

test.each([
  [
    'a constant',
    'const tasks = rows.map((row) => (keys.set(row.name, row.key), { name: row.name }))',
    'tasks',
  ],
  ['the eval', '', 'tasks: rows.map((row) => (keys[row.name] = row.key, { name: row.name }))'],
  [
    'a named function',
    'function add({ name, key }) { keys.set(name, key); return { name } }',
    'tasks: rows.map(add)',
  ],
])('an answer key that is filled in by %s is pinned, and the Agent is not', async (_where, before, tasks) => {
  const pinWith = async (key: string, reply: string) => {
    const source = `const rows = [{ name: 'one', key: '${key}' }], keys = new Map()
      ${before}
      const config = { ${tasks}, agents: [{ name: 'a', harness: () => '${reply}' }],
        verifiers: [{ name: 'v', check: ({ output }) => keys.set('seen', output).size > 0 }] }
      export default config`
    return taskPinOf(source)
  }
  expect(await pinWith('Lima', 'x')).not.toBe(await pinWith('Cusco', 'x'))
  expect(await pinWith('Lima', 'x')).toBe(await pinWith('Lima', 'y'))
})

test.each([
  ['shares a cache with a check', 'const make = (reply) => () => keys.set(reply, 1)'],
  [
    'has a variable of the same name',
    'function make(reply) { const keys = []; keys.push(reply); return () => keys }',
  ],
])('an Agent that %s is still no part of the Task', async (_how, factory) => {
  const pinWith = (reply: string) =>
    taskPinOf(`const keys = new Map()
      ${factory}
      const harness = make('${reply}'), agents = [{ name: 'a', harness }]
      export default { tasks: [{ name: 'one' }], agents, verifiers: [{ name: 'v', check: () => keys.size > 0 }] }`)
  expect(await pinWith('x')).toBe(await pinWith('y'))
})

test('the snapshot holds every file that the eval reaches, from their common folder', async () => {
  const { evalFile, files } = (await prepare()).snapshot
  expect(evalFile).toBe('evals/test.eval.ts')
  expect(Object.fromEntries([...files].map(([path, bytes]) => [path, String(bytes)]))).toEqual(FILES)
})
