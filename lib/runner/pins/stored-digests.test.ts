import { join } from 'node:path'
import { expect, test } from 'vitest'
import * as sdk from '@/lib/sdk'
import { temporaryFolder } from '@/test/temporary-folder'
import { prepareEval } from '../load/prepare-eval'

const FILES = {
  'varied.eval.ts': `import { commandHarness, defineEval, httpHarness, readTasks, z } from 'trialbook'
import { basename } from 'node:path'
import { tidy } from './tidy.js'
import './effect'
// A comment, both kinds of quote, a template, a pattern and a comma before a closing bracket.
const WORDS = new URL('./words.txt', import.meta.url)
const limits: Record<string, number> = { doors: 1_000 }
limits.doors = 0x10
enum Side { Left, Right }
class Door<Key> { #open = false; constructor(readonly key?: Key) {} toggle() { return (this.#open = !this.#open) } }
const contains = (word: string) => ({ name: word, check: ({ output }) => /^\\s*é+/u.test(output ?? "") })
const criteria = [{ name: 'tone', description: 'Polite', range: [1, 5] as [number, number] }]
export default defineEval({
  tasks: readTasks('tasks.csv'),
  setup: () => ({ url: 'http://127.0.0.1:1' }),
  environment: {
    setup: () => ({ door: new Door<Side>(Side.Left) }),
    reset: (_state, task) => ({ observation: \`\${task.input} of \${limits.doors} in \${basename(WORDS.href)}\` }),
    actions: { push: { description: 'Push.', arguments: z.object({}), run: (_args, { door }) => ({ observation: door?.toggle(), }) } },
  },
  agents: [
    { name: 'native', model: 'openai/any', endpoint: (shared) => shared.url },
    { name: 'function', async harness({ input }) { return tidy(input) } },
    { name: 'program', harness: commandHarness({ command: ['python3', './agent.py'] }) },
    { name: 'service', harness: httpHarness({ url: 'http://127.0.0.1:1' }) },
  ],
  verifiers: [
    contains('open'),
    { name: 'asserted', assertions: ({ output }, assert) => assert.equal(tidy(output), 'open') },
    { name: 'judged', judge: 'Grade the tone.', model: 'openai/any', criteria },
    { name: 'read', human: 'Grade the tone.', criteria },
  ],
})`,
  'built.eval.js': `import { conversationEnvironment, defineEval } from 'trialbook'
const base = { tasks: [{ name: 'one', input: 'Ask for a refund.' }] }
function build(reply) {
  const agents = ['a', 'b'].map((name) => ({ name, harness: () => reply }))
  const environment = conversationEnvironment({ customer: { model: 'openai/any' } })
  return defineEval({ ...base, environment, agents, verifiers: [{ name: 'said', check: ({ output }) => output === reply }] })
}
export default build('No.')`,
  'tidy.ts': `export const tidy = (text: unknown): string => String(text).trim()`,
  'effect.ts': `globalThis.loaded ??= true`,
  'words.txt': 'open sesame\n',
  'agent.py': 'print("open")\n',
  'tasks.csv': 'name,input,expected\nfront,Open the door,open\n',
}

/** As 0.1.0 works them out. Users' Jobs hold such digests, so a failure here is never mended by editing them. */
const DIGESTS = {
  'varied.eval.ts': {
    benchmark: 'sha256:610ad6574fe58b6d5068e44e2e8eb622ed1f1fa87b3666dffa4103dd7121331c',
    native: 'sha256:e455d0f39bea1f7e525d8db52def2c8915840a0a6559961bfd300a046c29d867',
    function: 'sha256:90f42d649662c83c96488b5b4e40da63b696a2e684b51fcd9a8706a22b156b31',
    program: 'sha256:5f570dbc705632c331e52ca797e67937293e4e1abc914f748585643ca30ddafb',
    service: 'sha256:a75a5a4ad38e5acb458199575213a5151a41b6a6ba8a741a2d8b330b5f2639aa',
    open: 'sha256:080386af8adcddef31986dd8920a4d8b2d99380e2a8ac88a243e6b287002cdc0',
    asserted: 'sha256:6a2c688881d66cc27270ded4f3f97c3f1553fead675856107de1754127b00d0f',
    judged: 'sha256:b3591f4a319aac3da0825bf383cea86ce2e9ddac4f0537b2710c261b0ea0ea18',
    read: 'sha256:4bec6d44acb13e480972c3d4ecb07e1d32537396bc7c3c7e742296064bd749c6',
  },
  'built.eval.js': {
    benchmark: 'sha256:04dfc0c4c9fb10017e2b015b84f4294bc8fa1d0ac9581564881e6e3f2af9702c',
    a: 'sha256:cf0020d30c4d10a1a91a268c3d44538b68065a356af6711a8b2517b806908120',
    b: 'sha256:59ebe57b45bc3e0759f662beb9e79407b425d45f8d88de7a2fdc2cad88b51b2d',
    said: 'sha256:2fd76bf293427b7f021f93a41507c7da24ddbd709d92a6b4d37ed3fedc8d9996',
  },
}

test.each(Object.entries(DIGESTS))('%s keeps the pins that 0.1.0 gave it', async (file, digests) => {
  const { job } = (await prepareEval(join(temporaryFolder(FILES), file), {}, sdk)).plan
  const parts = [...job.agents, ...job.verifiers].map(({ name, content_hash }) => [name, content_hash])
  expect({ benchmark: job.benchmark.content_hash, ...Object.fromEntries(parts) }).toEqual(digests)
})
