import { once } from 'node:events'
import { get, type IncomingMessage } from 'node:http'
import { runCli } from '@/test/cli'
import { expect, test } from './support/test'

async function statusOf(url: string, headers: Record<string, string>) {
  const [response] = (await once(get(`${url}/api/v1/health`, { headers }), 'response')) as [IncomingMessage]
  return response.resume().statusCode
}

test('the server answers its own pages, and refuses a foreign Host or Origin', async ({
  trialbook: { url },
}) => {
  expect(await statusOf(url, { origin: url })).toBe(200)
  expect(await statusOf(url, { host: 'elsewhere.test' })).toBe(403)
  expect(await statusOf(url, { origin: 'http://elsewhere.test' })).toBe(403)
})

test('the server prints its address and nothing else', async ({ trialbook: { url, printed } }) => {
  expect(printed).toEqual([expect.stringContaining(url)])
})

test('a malformed address is a bad request', async ({ trialbook: { url } }) => {
  for (const path of ['/api/v1/jobs/%zz', '/api/ui/jobs/%E0%A4', '/jobs/%', '/trials/%ff']) {
    const response = await fetch(url + path)
    expect([response.status, (await response.json()).detail]).toEqual([
      400,
      expect.stringContaining('malformed'),
    ])
  }
  for (const path of ['/api/v1/jobs/%25zz', '/jobs/%25zz']) expect((await fetch(url + path)).status).toBe(404)
  expect((await fetch(`${url}/jobs?q=100%`)).status).toBe(200)
})

test('a second server on the same port is told that it is taken', async ({
  trialbook: { url, settings },
}) => {
  const { port } = new URL(url)
  const { status, stderr } = await runCli(settings, ['serve', '--port', port])
  expect(stderr).toContain(`Port ${port} is taken`)
  expect(status).toBe(1)
})

test.describe('a server of its own', () => {
  test.use({ ownServer: 'serve' })

  test('Ctrl+C stops the server cleanly, even with a connection open', async ({ trialbook, request }) => {
    await expect(await request.get('/api/v1/health')).toBeOK()
    expect(await trialbook.stop('SIGINT')).toBe(0)
  })
})
