import { once } from 'node:events'
import { createServer, type RequestListener } from 'node:http'
import { inspect } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { connectionOf, Studio } from './studio'

const token = 'the-secret-token'

async function serve(listener: RequestListener) {
  const paths: string[] = []
  const server = createServer((request, response) => {
    paths.push(request.url!)
    listener(request, response)
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  const url = `http://127.0.0.1:${server.address().port}`
  return { paths, connection: connectionOf(new Studio({ url, token })) }
}

test.each(['', '/', '/api/v1', '/api/v1/'])('the address may end in "%s"', (ending) => {
  expect(new Studio({ url: `https://evals.test${ending}` }).url).toBe('https://evals.test')
})

test('no secret is printed, even a malformed one', () => {
  const studio = new Studio({ url: 'https://evals.test', token })
  expect(inspect([studio, connectionOf(studio)], { showHidden: true })).not.toContain(token)
  for (const options of [
    { url: `https://me:${token}@evals.test` },
    { url: studio.url, token: `${token}\nx` },
  ])
    expect(() => new Studio(options)).toThrow(/^(?!.*secret).*TRIALBOOK_/s)
})

test('a redirect is not followed', async () => {
  const { connection, paths } = await serve((_, response) =>
    response.writeHead(307, { location: '/on' }).end(),
  )
  await expect(connection.get('/project')).rejects.toThrow('redirect')
  expect(paths).toEqual(['/api/v1/project'])
})

test('a passing failure is tried again, and a refusal is not', async () => {
  const statuses = [503, 409]
  const { connection, paths } = await serve((_, response) =>
    response.writeHead(statuses.shift()!).end(JSON.stringify({ detail: `No to ${token}.` })),
  )
  await expect(connection.post('/jobs', {})).rejects.toThrow('answered 409: No to [token].')
  expect(paths).toHaveLength(2)
})

test('a server that never answers is given up on', async () => {
  const { connection } = await serve(() => {})
  await expect(connection.get('/project', { timeoutMs: 20, retry: false })).rejects.toThrow(
    'no answer in time',
  )
})

test.each([
  [404, "the server's address, not a page's"],
  [401, /Make one at http:\S+\/settings/],
])('a bare %i says what to set', async (status, advice) => {
  const { connection } = await serve((_, response) => response.writeHead(status).end('<html>'))
  await expect(connection.get('/project')).rejects.toThrow(advice)
})
