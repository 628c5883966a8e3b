import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { mockProviders } from '../mocks/providers'

const ANSWER = 'Rain? | Sunny in Lima | Sunny in Oslo'

test.for([
  ['openai-chat', 'chat'],
  ['openai-responses', 'responses'],
  ['anthropic', 'anthropic'],
  ['gemini', 'gemini'],
  ['openai-agents', 'responses'],
])('%s plays its episode, streamed and not', async ([client, protocol]) => {
  const { exchanges } = await mockProviders()
  const { run } = await import(/* @vite-ignore */ `./${client}.mjs`)
  expect(await run('Rain?')).toBe(ANSWER)
  expect(await run('Rain?', { stream: true })).toBe(ANSWER)
  expect(exchanges.map((each) => [each.protocol, each.status, each.conversation?.stream])).toEqual(
    [false, false, true, true].map((stream) => [protocol, 200, stream]),
  )
})

test('a client runs as a program', async () => {
  const { env } = await mockProviders()
  const main = fileURLToPath(new URL('main.mjs', import.meta.url))
  const program = promisify(execFile)(process.execPath, [main, 'openai-agents', '--stream'], { env })
  program.child.stdin?.end('{"input":"Rain?"}\n')
  expect((await program).stdout).toBe(`${ANSWER}\n`)
})
