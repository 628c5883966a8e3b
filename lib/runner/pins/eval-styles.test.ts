import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import * as sdk from '@/lib/sdk'
import { temporaryFolder } from '@/test/temporary-folder'
import { prepareEval } from '../load/prepare-eval'

const TASKS = `[{ name: 'one' }]`
const ENVIRONMENT = `{ reset: () => ({ observation: tidy('environment-code') }), actions: {} }`
const VERIFIER = `{ name: 'v', check: ({ output }) => tidy(output) === 'verifier-code' + LENGTH }`
const AGENT = `{ name: 'a', harness: () => tidy('agent-code').slice(LENGTH) }`
/** Where a second Agent goes. */
const MORE = '/* more */'
const AGENTS = `[${AGENT}, ${MORE}]`
const BENCHMARK = `tasks: ${TASKS}, environment: ${ENVIRONMENT}, verifiers: [${VERIFIER}]`

const STYLES = {
  inline: `export default defineEval({ ${BENCHMARK}, agents: ${AGENTS} })`,
  'named constants': `const environment = ${ENVIRONMENT}, verifiers = [${VERIFIER}], agents = ${AGENTS}
    const config = defineEval({ tasks: ${TASKS}, environment, verifiers, agents })
    export default config`,
  'helper functions': `function world() { return ${ENVIRONMENT} }
    const checks = () => [${VERIFIER}]
    function cast() { return ${AGENTS} }
    export default defineEval({ tasks: ${TASKS}, environment: world(), verifiers: checks(), agents: cast() })`,
  'a spread before the Agents': `const base = { ${BENCHMARK} }
    export default defineEval({ ...base, agents: ${AGENTS} })`,
  'a spread of what a function makes': `const base = () => ({ ${BENCHMARK} })
    export default defineEval({ agents: ${AGENTS}, ...base() })`,
  'a spread that holds the Agents': `const cast = { attempts: 2, agents: ${AGENTS} }
    export default defineEval({ ${BENCHMARK}, ...cast })`,
  'a spread on a condition': `export default defineEval({ ${BENCHMARK}, agents: ${AGENTS}, ...(process.env.CI ? { attempts: 2 } : {}) })`,
  'maps and spread lists': `const checks = [${VERIFIER}]
    export default defineEval({ tasks: ['one'].map((name) => ({ name })), environment: ${ENVIRONMENT},
      verifiers: [...checks.map((check) => ({ ...check, weight: 2 }))], agents: ${AGENTS}.map((agent) => ({ ...agent })) })`,
  'Agents pushed in a loop': `const agents = []
    for (const agent of ${AGENTS}) agents.push(agent)
    export default defineEval({ ${BENCHMARK}, agents })`,
  'a function that builds the eval': `async function build(environment) {
      const verifiers = [${VERIFIER}], agents = ${AGENTS}
      return defineEval({ tasks: ${TASKS}, environment, verifiers, agents })
    }
    export default await build(${ENVIRONMENT})`,
  'an export by name': `const config = defineEval({ ${BENCHMARK}, agents: ${AGENTS} })
    export { config as default }`,
}

describe.each(Object.entries(STYLES))('in an eval written with %s', (_style, body) => {
  const files = {
    'a.eval.ts': `import { defineEval } from 'trialbook'
      import { clean } from './clean'
      const LENGTH = 3
      function tidy(text) { return clean(text) }
      ${body}`,
    'clean.ts': `export const clean = (text) => text + 'module-code'`,
  }

  async function taskPin(from = '', to = '') {
    const edited = Object.entries(files).map(([path, text]) => [path, text.replaceAll(from, to)])
    const { plan } = await prepareEval(
      join(temporaryFolder(Object.fromEntries(edited)), 'a.eval.ts'),
      {},
      sdk,
    )
    return [...plan.tasks.values()][0].pin.content_hash
  }

  test("the Task's pin follows its Verifier, its Environment and what they use", async () => {
    const before = await taskPin()
    for (const part of ['verifier-code', 'environment-code', 'module-code']) {
      expect(await taskPin(part, 'edited'), part).not.toBe(before)
    }
    expect(await taskPin('LENGTH = 3', 'LENGTH = 4')).not.toBe(before)
  })

  test("the Task's pin ignores Agents, comments and the folder", async () => {
    const before = await taskPin()
    expect(await taskPin('agent-code', 'edited')).toBe(before)
    expect(await taskPin(MORE, `{ name: 'b', model: 'openai/m' }`)).toBe(before)
    expect(await taskPin('\n', ' // A note.\n')).toBe(before)
  })
})
