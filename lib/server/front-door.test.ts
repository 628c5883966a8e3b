import { expect, test } from 'vitest'
import type { Socket } from 'node:net'
import { markRequest, refusalOf } from './front-door'

const ALONE = { hasSignIn: false, publicUrl: null }
const SHARED = { hasSignIn: true, publicUrl: null }
const PROXIED = { hasSignIn: true, publicUrl: new URL('https://evals.test') }

test.each(['localhost:3000', 'LOCALHOST', '127.0.0.1:8080', '[::1]:3000'])('Host %s is answered', (host) => {
  expect(refusalOf({ host }, ALONE)).toBeNull()
  expect(refusalOf({ host, origin: `http://${host}` }, ALONE)).toBeNull()
})

test.each([undefined, 'elsewhere.test', '127.0.0.1.elsewhere.test', 'localhost.elsewhere.test:3000'])(
  'Host %s is refused',
  (host) => expect(refusalOf({ host }, ALONE)).toContain('loopback'),
)

test.each(['null', 'http://elsewhere.test', 'http://localhost:4000'])('Origin %s is refused', (origin) => {
  expect(refusalOf({ host: 'localhost:3000', origin }, ALONE)).toContain('another site')
})

test('with sign-in any Host is answered, but still no other site', () => {
  expect(refusalOf({ host: 'box:3000', origin: 'http://box:3000' }, SHARED)).toBeNull()
  expect(refusalOf({ host: 'box:3000', origin: 'https://evals.test' }, SHARED)).toContain('another site')
  expect(refusalOf({ host: '127.0.0.1:3000', origin: 'https://evals.test' }, PROXIED)).toBeNull()
  expect(refusalOf({ host: '127.0.0.1:3000', origin: 'https://other.test' }, PROXIED)).toContain(
    'another site',
  )
})

test.each([
  ['the socket', SHARED, '10.0.0.1'],
  ['the proxy', PROXIED, '10.0.0.3'],
])("a client's address comes from %s, never from the client", (_, exposure, address) => {
  const headers = {
    'x-forwarded-for': '10.0.0.2, 10.0.0.3',
    'x-trialbook-address': '10.0.0.4',
    'x-trialbook-path': '/api/v1/jobs',
  }
  markRequest({ headers, url: '/jobs', socket: { remoteAddress: '10.0.0.1' } as Socket }, exposure)
  expect(headers).toMatchObject({ 'x-trialbook-address': address, 'x-trialbook-path': '/jobs' })
})
