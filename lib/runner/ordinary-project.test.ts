import { once } from 'node:events'
import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { startProxy } from '@/test/proxy'
import { temporaryFolder, writeFiles } from '@/test/temporary-folder'
import { rerunJob } from './jobs/local-jobs'
import { runEvalFile } from './run-eval-file'

const TOKEN = 'made-up-shop-91c4e7'

const PROJECT = {
  'tsconfig.json': { compilerOptions: { paths: { '@/*': ['./src/*'] } } },
  'src/agent.ts': `export const answer = async () =>
    (await (await fetch(process.env.SHOP_ADDRESS)).text()) + process.env.SHOP_TOKEN`,
  'program.mjs': `console.log('open ' + (await import('node:fs')).readFileSync(process.argv[2], 'utf8'))`,
  'a.eval.ts': `import { commandHarness } from 'trialbook'
    import { answer } from '@/agent'
    export default {
      tasks: [{ name: 'one', input: 'Open?' }],
      agents: [
        { name: 'function', harness: () => answer() },
        { name: 'program', harness: commandHarness({ command: ['node', './program.mjs', './.env'] }) },
      ],
      verifiers: [{ name: 'open', check: ({ output }) => output.startsWith('open ') }],
    }`,
}

test('a project with a .env, a proxy and path aliases runs, stores no secret, and runs again from its Job', async () => {
  const shop = createServer((_request, response) => response.end('open '))
  await once(shop.listen(0, '127.0.0.1'), 'listening')
  const proxy = await startProxy({ 'shop.test': (shop.address() as AddressInfo).port })
  const variables = `SHOP_ADDRESS=http://shop.test/\nSHOP_TOKEN=${TOKEN}\nHTTP_PROXY=${proxy.url}\n`
  const start = process.cwd()
  process.chdir(temporaryFolder({ ...PROJECT, '.env': variables }))
  for (const name of ['TRIALBOOK_ENV_FILE', 'HTTP_PROXY', 'http_proxy']) vi.stubEnv(name, undefined)
  onTestFinished(() => {
    process.chdir(start)
    vi.unstubAllEnvs()
    proxy.close()
    shop.close().closeAllConnections()
  })

  const settings = { home: temporaryFolder() }
  const first = await runEvalFile({ file: 'a.eval.ts', settings })
  expect(first.trials.map(({ verdict }) => verdict)).toEqual(['passed', 'passed'])
  expect(proxy.requests).toEqual(['GET http://shop.test/'])
  const files = readdirSync(settings.home, { recursive: true, withFileTypes: true }).filter((each) =>
    each.isFile(),
  )
  const stored = files.map(({ path, name }) => readFileSync(join(path, name), 'utf8')).join()
  expect([stored.includes(TOKEN), stored.includes('open [key removed]')]).toEqual([false, true])
  expect(files.map(({ name }) => name)).not.toContain('.env')

  rmSync('tsconfig.json')
  writeFiles('.', { 'src/agent.ts': "export const answer = () => 'closed'" })
  const again = await rerunJob({ jobId: first.id }, { settings })
  expect(again.trials.map(({ verdict }) => verdict)).toEqual(['passed', 'passed'])
})
