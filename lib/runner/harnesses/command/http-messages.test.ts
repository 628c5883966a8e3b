import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, onTestFinished, test, vi } from 'vitest'
import { withKeepAlive, GatewayError, sendJson, sendError } from './http-messages'

test.each([
  ['reply', (response) => sendJson(response, { id: 1 }), { id: 1 }],
  ['refusal', (response) => sendError(response, new GatewayError(400, 'No.')), { error: { message: 'No.' } }],
])("a slow %s begins before Node's fetch would give up, and is still JSON", async (_name, send, body) => {
  let release
  const server = createServer((_request, response) => {
    vi.useFakeTimers({ toFake: ['setInterval'] })
    const slow = new Promise((resolve) => (release = resolve))
    void withKeepAlive(response, { isStream: false }, slow).then(() => send(response))
    vi.advanceTimersByTime(299_000).useRealTimers()
  })
  onTestFinished(() => server.close().closeAllConnections())
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const response = await fetch(`http://127.0.0.1:${server.address().port}`)
  release()
  expect(await response.json()).toMatchObject(body)
})
