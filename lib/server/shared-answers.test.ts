import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { PATH_HEADER } from './services'
import { SharedAnswers, type Sharing } from './shared-answers'
import { VERSION_HEADER } from '@/lib/system/version-header'

const LEFT_TO_THE_ROUTE = 'the route'

afterEach(() => vi.useRealTimers())

async function projectOf(sent: Headers) {
  return sent.get('x-member-of') ?? Promise.reject(new Error('Refused'))
}

function share(answers: SharedAnswers, sharing: Partial<Sharing<unknown>> = {}) {
  const sent = new Headers({ [PATH_HEADER]: '/tab?page=1', [VERSION_HEADER]: '7' })
  const read = async () => ({ long: 2n ** 60n })
  return answers.share(sent, { projectId: 'a', read, mayKeep: () => true, projectOf, ...sharing })
}

/** Holds an answer for project a, whose time never runs out. */
async function serveKeptAnswer() {
  const answers = new SharedAnswers()
  vi.useFakeTimers({ toFake: ['setTimeout'] })
  const json = await share(answers)
  vi.useRealTimers()
  const server = createServer(async (request, response) => {
    if (!(await answers.send(request, response))) response.end(LEFT_TO_THE_ROUTE)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const ask = (headers: Record<string, string>, { path = '/tab?page=1', method = 'GET' } = {}) =>
    fetch(`http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`, {
      method,
      headers: { [VERSION_HEADER]: '7', ...headers },
    })
  return { json, ask }
}

test.each([
  ['gzip, br', 'gzip'],
  ['identity', null],
  ['gzip;q=0', null],
])('a member who accepts "%s" gets the kept answer', async (accepted, encoding) => {
  const { json, ask } = await serveKeptAnswer()
  const response = await ask({ 'x-member-of': 'a', 'accept-encoding': accepted })
  expect(json).toBe('{"long":1152921504606846976}')
  expect([response.headers.get('content-encoding'), await response.text()]).toEqual([encoding, json])
})

test('no other caller, project, address, version or method gets it', async () => {
  const { ask } = await serveKeptAnswer()
  const member = { 'x-member-of': 'a' }
  const responses = await Promise.all([
    ask({}),
    ask({ 'x-member-of': 'b' }),
    ask(member, { path: '/tab?page=2' }),
    ask({ ...member, [VERSION_HEADER]: '8' }),
    ask(member, { method: 'POST' }),
  ])
  for (const response of responses) expect(await response.text()).toBe(LEFT_TO_THE_ROUTE)
})

test('routes share a read within a project, for a second if it may be kept', async () => {
  vi.useFakeTimers()
  const answers = new SharedAnswers()
  let reads = 0
  const ask = (projectId: string, keep: boolean) =>
    share(answers, { projectId, read: async () => ++reads, mayKeep: () => keep })
  expect(await Promise.all([ask('a', false), ask('a', false), ask('b', false)])).toEqual(['1', '1', '2'])
  expect(await ask('a', true)).toBe('3')
  vi.advanceTimersByTime(999)
  expect(await ask('a', true)).toBe('3')
  vi.advanceTimersByTime(1)
  expect(await ask('a', true)).toBe('4')
})

test('a failure is not kept', async () => {
  const answers = new SharedAnswers()
  await expect(share(answers, { read: () => Promise.reject(new Error('lost')) })).rejects.toThrow('lost')
  expect(await share(answers, { read: async () => 1 })).toBe('1')
})
