import { join } from 'node:path'
import { expect, test } from 'vitest'
import * as sdk from '@/lib/sdk'
import { temporaryFolder } from '@/test/temporary-folder'
import { prepareEval } from './prepare-eval'

const evalOf = (specifier: string) => `import { route } from '${specifier}'
export default { tasks: [{ name: 'one' }], agents: [{ name: 'mine', harness: () => route() }] }`

const ALIASES = {
  'tsconfig.json': '{ "extends": "./config/base.json" /* with a comment */ }',
  'config/base.json': {
    compilerOptions: { paths: { '~/*': ['../gone/*', '../app/*'], teams: ['../app/teams'] } },
  },
  'app/router/index.ts': 'export const route = async () => (await import(`~/teams.js`)).team',
  'app/teams.ts': "export const team = 'support'",
}

async function load(files: Record<string, unknown>) {
  const { plan, snapshot, resolved } = await prepareEval(
    join(temporaryFolder(files), 'evals/a.eval.ts'),
    {},
    sdk,
  )
  const answer = await resolved.agents[0].harness!(null as never)
  return { answer, pin: plan.job.agents[0].content_hash, stored: [...snapshot.files.keys()].sort() }
}

test('what an alias reaches is loaded, pinned, and stored with the files that define the alias', async () => {
  const files = { ...ALIASES, 'evals/a.eval.ts': evalOf('~/router') }
  const first = await load(files)
  expect(first).toMatchObject({ answer: 'support', stored: Object.keys(files).sort() })
  expect((await load({ ...files, 'tsconfig.json': { extends: './config/base' } })).pin).toBe(first.pin)
  expect((await load({ ...files, 'app/teams.ts': "export const team = 'sales'" })).pin).not.toBe(first.pin)
})

test('an eval that loads without aliases is the same with them, or with a broken tsconfig', async () => {
  const files = {
    'evals/a.eval.ts': evalOf('./route'),
    'evals/route.ts': `import { Router } from '~/router'
      import { team } from 'teams'
      export const route: Router = () => team`,
    'node_modules/teams/index.js': "exports.team = 'installed'",
  }
  const plain = await load(files)
  expect(plain.answer).toBe('installed')
  expect(await load({ ...files, ...ALIASES })).toEqual(plain)
  expect(await load({ ...files, 'tsconfig.json': { extends: 'missing' } })).toEqual(plain)
})

test('a broken tsconfig is named when an import needs it', async () => {
  const files = { 'evals/a.eval.ts': evalOf('~/router'), 'tsconfig.json': { extends: './missing.json' } }
  await expect(load(files)).rejects.toThrow(
    /"~\/router" is not installed.*tsconfig.json cannot be read.*missing/,
  )
})
