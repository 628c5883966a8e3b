import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import type { ServiceRequest } from '@/lib/runner/harnesses/http/recorded-service'

type Posted = ServiceRequest & { conversation_id: string }

/** A number is a status, a pair is a status and its body, a string is the very body, and anything else is sent as JSON. */
type Answer = number | string | object

/** An agent's service on loopback. `agent` declares an Agent on it, as source for an eval. */
export async function mockService(answer: (posted: Posted, index: number) => Answer, options = '') {
  const requests: Posted[] = []
  const headers: IncomingHttpHeaders[] = []
  const server = createServer(async (request, response) => {
    const posted = (await json(request)) as Posted
    headers.push(request.headers)
    const reply = answer(posted, requests.push(posted) - 1)
    if (typeof reply === 'number') response.writeHead(reply, { 'retry-after': '0' }).end('No.')
    else if (Array.isArray(reply)) response.writeHead(reply[0]).end(reply[1])
    else response.end(typeof reply === 'string' ? reply : JSON.stringify(reply))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/run`
  const close = () => void server.close()
  onTestFinished(close)
  const agent = `{ name: 'service', harness: httpHarness({ url: '${url}', ${options} }) }`
  return { url, agent, requests, headers, close }
}
