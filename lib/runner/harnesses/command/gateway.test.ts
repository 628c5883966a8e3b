import { join } from 'node:path'
import { expect, test } from 'vitest'
import { packagePath } from '@/lib/system/package-root'
import { playProgram } from '@/test/play-program'
import { temporaryFolder } from '@/test/temporary-folder'

test('a program resets and steps over HTTP, and sees nothing hidden', async () => {
  const { result, records } = await playProgram(`
    const add = (by) => post('/step', { action: 'add', arguments: { by } })
    await answer([task, await post('/reset'), await add('x'), await add(1), await post('/reset'), await add(2), await add(1)])`)
  expect(result.output).toEqual([
    {
      input: 0,
      instructions: 'Count to three.',
      tools: [expect.objectContaining({ name: 'add' })],
      model: null,
    },
    { status: 200, observation: 0, error: null, done: false },
    { status: 200, observation: null, error: expect.stringContaining('do not fit'), done: false },
    { status: 200, observation: 1, error: null, done: false },
    expect.objectContaining({ status: 409 }),
    { status: 200, observation: 3, error: null, done: true },
    expect.objectContaining({ status: 410 }),
  ])
  expect(result).toMatchObject({
    status: 'succeeded',
    stop_reason: 'environment_terminated',
    step_reward_total: 1,
  })
  expect(records).toHaveLength(4)
})

test.each(['legacy', 'auto'])('the official MCP client takes the same steps (%s)', async (mode) => {
  const { result, records } = await playProgram(`
    const { createRequire } = await import('node:module')
    const { Client, StreamableHTTPClientTransport } = createRequire(${JSON.stringify(packagePath('package.json'))})('@modelcontextprotocol/client')
    const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode: '${mode}' } })
    const requestInit = { headers: { authorization: 'Bearer ' + token } }
    await client.connect(new StreamableHTTPClientTransport(new URL(url + '/mcp'), { requestInit }))
    const seen = [(await client.listTools()).tools.map(({ name }) => name)]
    for (const [name, by] of [['reset'], ['add', 'x'], ['add', 3], ['add', 1]]) {
      const { content, isError } = await client.callTool({ name, arguments: { by } })
      seen.push([isError, content[0].text])
    }
    await answer(seen)
    await client.close()`)
  expect(result).toMatchObject({ error_message: null, terminated: true })
  expect(result.output).toEqual([
    ['reset', 'add'],
    [false, '{"observation":0,"error":null,"done":false}'],
    [true, expect.stringContaining('do not fit')],
    [false, '{"observation":3,"error":null,"done":true}'],
    [true, 'The episode is over.'],
  ])
  expect(records).toHaveLength(3)
})

test('a token is good for its own execution alone', async () => {
  const folder = temporaryFolder()
  const meet = (own: string, other: string) =>
    playProgram(`
    const place = (name) => ${JSON.stringify(join(folder, '/'))} + name
    const until = async (name) => { while (!fs.existsSync(place(name))) await new Promise((go) => setTimeout(go, 10)) }
    fs.writeFileSync(place('${own}.token'), token)
    fs.writeFileSync(place('${own}.ready'), '')
    await until('${other}.ready')
    const statuses = []
    for (const key of [fs.readFileSync(place('${other}.token')), '', token]) statuses.push((await send(url + '/reset', key)).status)
    await answer({ statuses, url, token, cwd: process.cwd() })`)
  const played = await Promise.all([meet('a', 'b'), meet('b', 'a')])
  const [a, b] = played.map(({ result }) => result.output as Record<string, string>)
  expect([a.statuses, b.statuses]).toEqual([
    [401, 401, 200],
    [401, 401, 200],
  ])
  expect(a.cwd).not.toBe(b.cwd)
  const late = { method: 'POST', headers: { authorization: `Bearer ${a.token}` } }
  expect(
    await fetch(`${a.url}/reset`, late).then(
      ({ ok }) => ok,
      () => false,
    ),
  ).toBe(false)
})

test('bad requests are refused, and the episode goes on', async () => {
  const { result } = await playProgram(`
    const replies = [await post('/step', { name: 'add' }), await post('/answer', {}), await post('/nowhere'),
      await post('/v1/chat/completions', { messages: 'Hi' }), await answer('x'.repeat(33e6)),
      await answer(JSON.parse('['.repeat(200) + ']'.repeat(200)))]
    await answer(replies.map(({ status }) => status))`)
  expect(result).toMatchObject({ status: 'succeeded', output: [400, 400, 404, 400, 413, 413] })
})
