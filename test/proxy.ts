import { once } from 'node:events'
import { createServer, request as httpRequest } from 'node:http'
import { type AddressInfo, connect } from 'node:net'
import { pipeline } from 'node:stream'

export interface TestProxy {
  url: string
  /** Such as `CONNECT models.test:443` or `POST http://service.test/run`. */
  requests: string[]
  close(): void
}

/** A forward proxy on loopback. It resolves only the given host names, each to a port on loopback. */
export async function startProxy(ports: Record<string, number>, login?: string): Promise<TestProxy> {
  const requests: string[] = []
  const authorization = login && `Basic ${btoa(login)}`
  const server = createServer((request, response) => {
    requests.push(`${request.method} ${request.url}`)
    const { method, headers } = request
    const { hostname, pathname, search } = new URL(request.url!)
    if (headers['proxy-authorization'] !== authorization) return void response.writeHead(407).end('Sign in.')
    if (!ports[hostname]) return void response.writeHead(502).end()
    const target = { host: '127.0.0.1', port: ports[hostname], path: pathname + search, method, headers }
    const forwarded = httpRequest(target, (reply) => {
      pipeline(reply, response.writeHead(reply.statusCode!, reply.headers), () => {})
    })
    pipeline(request, forwarded, () => {})
  })
  server.on('connect', (request, socket) => {
    requests.push(`CONNECT ${request.url}`)
    const port = ports[request.url!.split(':')[0]!]
    const status = request.headers['proxy-authorization'] !== authorization ? 407 : port ? 200 : 502
    socket.write(`HTTP/1.1 ${status} \r\n\r\n`)
    if (status === 200) pipeline(socket, connect(port!, '127.0.0.1'), socket, () => {})
    else socket.on('error', () => {}).end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address() as AddressInfo
  return {
    url: `http://${login ? `${login}@` : ''}127.0.0.1:${port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  }
}
