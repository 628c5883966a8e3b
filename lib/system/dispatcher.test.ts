import dns from 'node:dns'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { afterAll, afterEach, expect, test, vi } from 'vitest'
import { startProxy } from '@/test/proxy'

const origin = createServer((request, response) => response.end(request.headers.host))
await once(origin.listen(0, '127.0.0.1'), 'listening')
const { port } = origin.address() as AddressInfo
const proxy = await startProxy({ 'service.test': port }, 'ann:pass')

afterEach(() => void vi.unstubAllEnvs())
afterAll(() => {
  proxy.close()
  origin.close().closeAllConnections()
})

async function getterWith(variables: Record<string, string>) {
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy']) vi.stubEnv(name, variables[name])
  for (const name of ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY']) vi.stubEnv(name, variables[name])
  proxy.requests.length = 0
  vi.resetModules()
  const dispatcher = (await import('./dispatcher')).outboundDispatcher()
  return async (origin: string) =>
    (await dispatcher.request({ origin, path: '/', method: 'GET' })).body.text()
}

test('HTTP is forwarded, HTTPS is tunnelled, and loopback goes directly', async () => {
  const get = await getterWith({ HTTP_PROXY: proxy.url, https_proxy: proxy.url.replace('http://', '') })
  expect(await get('http://service.test')).toBe('service.test')
  await expect(get('https://unknown.test')).rejects.toThrow('502')
  expect(await get(`http://127.0.0.1:${port}`)).toBe(`127.0.0.1:${port}`)
  expect(proxy.requests).toEqual(['GET http://service.test/', 'CONNECT unknown.test:443'])
})

test('a host in NO_PROXY, and its subdomains, are reached directly', async () => {
  const { lookup } = dns
  const resolving = vi
    .spyOn(dns, 'lookup')
    .mockImplementation((_host, ...rest) => lookup('127.0.0.1', ...rest))
  const get = await getterWith({ HTTP_PROXY: proxy.url, NO_PROXY: 'other.test, inside.test' })
  for (const host of ['inside.test', 'api.inside.test']) await get(`http://${host}:${port}`)
  await get('http://service.test')
  resolving.mockRestore()
  expect(proxy.requests).toEqual(['GET http://service.test/'])
})

test('a proxy of another kind is refused without its password', async () => {
  const get = await getterWith({ HTTPS_PROXY: 'socks5://ann:hunter2@127.0.0.1:1' })
  await expect(get('https://service.test')).rejects.toThrow(/^HTTPS_PROXY must be (?!.*hunter2)/)
})
