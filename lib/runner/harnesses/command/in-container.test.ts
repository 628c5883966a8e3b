import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { connect, createServer, type AddressInfo } from 'node:net'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { runJob } from '@/lib/sdk'
import { BUSYBOX, hasNoEngine, NODE } from '@/test/containers'
import { MOCK_KEY, mockModels, says } from '@/test/mocks/model'
import { runSandbox, sandboxEval } from '@/test/run-sandbox'
import { temporaryFolder } from '@/test/temporary-folder'
import { LISTENERS } from '../../sandbox/relay'

test.for(['perl', 'python3'])('%s hands each connection to a script', async (program, { skip }) => {
  skip(spawnSync(program, ['--version']).status !== 0)
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address() as AddressInfo
  await once(probe.close(), 'close')
  const listener = spawn(program, LISTENERS[program]!(port, 'read word; echo "got $word"'), {
    stdio: 'ignore',
  })
  onTestFinished(() => void listener.kill())
  const ask = (word: string) => text(connect(port, '127.0.0.1').end(`${word}\n`))
  await vi.waitFor(() => ask('ready'), 30_000)
  expect(await Promise.all([ask('one'), ask('two')])).toEqual(['got one\n', 'got two\n'])
})

test('outside a container, a program starts with its Task’s files, and its changes are recorded', async () => {
  const folder = temporaryFolder({
    'a.eval.ts': sandboxEval(`agents: [{ name: 'a', harness: commandHarness({
      command: ['sh', '-c', 'echo "$TRIALBOOK_INPUT" >>notes.txt; rm old.txt'],
      startingFiles: ({ name }) => './start/' + name,
    }) }]`),
    'start/one/notes.txt': 'first\n',
    'start/one/old.txt': 'old\n',
    'start/one/same.txt': 'same\n',
  })
  const [trial] = (await runJob(join(folder, 'a.eval.ts'), { save: false })).trials
  expect(trial!.evidence!.diff).toBe(
    'diff --git a/notes.txt b/notes.txt\n--- a/notes.txt\n+++ b/notes.txt\n@@ -1,1 +1,2 @@\n first\n+Do it.\n' +
      'diff --git a/old.txt b/old.txt\ndeleted file mode 100644\n--- a/old.txt\n+++ /dev/null\n@@ -1,1 +0,0 @@\n-old\n',
  )
})

test('the secrets of a .env among a Task’s files are masked, and a sample’s placeholders are not', async () => {
  const { trialOf } = await runSandbox(
    `agents: [{ name: 'a', harness: commandHarness({
      command: ['sh', '-c', 'cat .env .env.example; rm .env'],
      startingFiles: './app',
    }) }]`,
    { 'app/.env': 'DB_PASSWORD=of-the-app-4455\n', 'app/.env.example': 'DB_PASSWORD=your-password-1\n' },
  )
  expect(trialOf('a').result).toMatchObject({
    output: 'DB_PASSWORD=[key removed]\nDB_PASSWORD=your-password-1',
    diff: expect.stringContaining('-DB_PASSWORD=[key removed]'),
  })
})

test('so are those of a .env that is given as text, or among a program’s own files', async () => {
  const { trialOf } = await runSandbox(
    `agents: [
      { name: 'text', harness: commandHarness({
        command: ['cat', '.env'],
        startingFiles: { '.env': 'DB_PASSWORD=' + ['as', 'text', 6677].join('-') },
      }) },
      { name: 'own', harness: commandHarness({ command: ['cat', './agent/.env'] }) },
    ]`,
    { 'agent/.env': 'DB_PASSWORD=of-the-program-8899\n' },
  )
  for (const name of ['text', 'own']) expect(trialOf(name).result?.output).toBe('DB_PASSWORD=[key removed]')
})

describe.skipIf(hasNoEngine)('a program in a container', () => {
  test('reaches its model through the proxy and nothing else, and never holds the key', async () => {
    const { url, requests } = await mockModels(({ messages }) =>
      says(`${String(messages[0]!.content).length}`),
    )
    const { trialOf } = await runSandbox(
      `environment: sandboxEnvironment({ image: '${NODE}' }),
      agents: [{ name: 'a', model: 'openai/mock', harness: commandHarness({
        command: ['node', 'agent/main.mjs'],
        files: ['agent'],
        env: { OPENAI_API_KEY: process.env.OPENAI_API_KEY, MY_KEY: process.env.OPENAI_API_KEY },
      }) }],
      verifiers: [sandboxTests({ command: 'grep -qx 6,900000,2 answer' })]`,
      {
        'agent/chat.mjs': `export const chat = (content, base = process.env.OPENAI_BASE_URL) => fetch(base + '/chat/completions', {
          method: 'POST', headers: { authorization: 'Bearer ' + process.env.MY_KEY }, body: JSON.stringify({ messages: [{ role: 'user', content }] }),
        }).then((reply) => reply.json()).then((body) => body.choices[0].message.content)`,
        'agent/main.mjs': `import fs from 'node:fs'; import { chat } from './chat.mjs'
          const { input } = JSON.parse(fs.readFileSync(0, 'utf8'))
          fs.writeFileSync('answer', [...await Promise.all([chat(input), chat('x'.repeat(900000))]), await chat('hi')].join() + '\\n')
          const direct = await chat('hi', '${url}').catch((error) => error.cause.code)
          console.log(direct, Object.values(process.env).some((value) => value.startsWith('${MOCK_KEY.slice(0, 7)}')))`,
      },
    )
    const { result, verdict, records } = trialOf('a')
    expect({ output: result!.output, verdict }).toEqual({ output: 'ECONNREFUSED false', verdict: 'passed' })
    expect(records.filter(({ kind }) => kind === 'model.call')).toHaveLength(3)
    expect(requests.map(({ headers }) => headers.authorization)).toEqual(Array(3).fill(`Bearer ${MOCK_KEY}`))
    expect(result!.diff).toMatch(/^diff --git a\/answer [^]*\+6,900000,2\n$/)
  })

  test('needs only BusyBox, and ends as one outside does', async () => {
    await mockModels({ mock: [says('Lima')] })
    const agent = (name: string, script: string, more = '') =>
      `{ name: '${name}', model: 'openai/mock', harness: commandHarness({ command: ['sh', '-c', ${JSON.stringify(script)}], ${more} }) }`
    const call = `wget -qO- --header "Authorization: Bearer $OPENAI_API_KEY" --post-data '{"messages":[{"role":"user","content":"Hi"}]}' $OPENAI_BASE_URL/chat/completions`
    const { trialOf } = await runSandbox(
      `environment: sandboxEnvironment({ image: '${BUSYBOX}', user: 'worker' }), limits: { seconds: 8 },
      agents: [${agent('calls', `${call} && ${call}`)}, ${agent('crashes', 'echo Error: no >&2; exit 2')},
        ${agent('missing', 'claude')}, ${agent('slow', 'sleep 60')},
        ${agent('outside', 'ls /etc/os-release', 'inContainer: false')}]`,
    )
    expect(trialOf('calls').result!.output).toMatch(/Lima.*Lima/s)
    expect(trialOf('crashes')).toMatchObject({
      outcome: 'agent_failure',
      reason: expect.stringContaining('Error: no'),
    })
    expect(trialOf('missing').codes).toEqual(['configuration'])
    expect(trialOf('slow')).toMatchObject({ status: 'succeeded', stop_reason: 'max_seconds' })
    expect(trialOf('outside').result!.output).toBe('/etc/os-release')
  })
})
