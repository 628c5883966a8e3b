import { createServer } from 'node:http'
import { expect, test } from 'vitest'
import { listen } from './listen'
import { refusalOf } from './loopback'

test.each(['localhost:3000', 'LOCALHOST', '127.0.0.1:8080', '[::1]:3000'])('Host %s is answered', (host) => {
  expect(refusalOf({ host })).toBeNull()
  expect(refusalOf({ host, origin: `http://${host}` })).toBeNull()
})

test.each([undefined, 'elsewhere.test', '127.0.0.1.elsewhere.test', 'localhost.elsewhere.test:3000'])(
  'Host %s is refused',
  (host) => expect(refusalOf({ host })).toContain('loopback'),
)

test.each(['null', 'http://elsewhere.test', 'http://localhost:4000'])('Origin %s is refused', (origin) => {
  expect(refusalOf({ host: 'localhost:3000', origin })).toContain('another site')
})

test('an address that others could reach is refused with the reason', async () => {
  await expect(listen(createServer(), '0.0.0.0', 0)).rejects.toThrow('there is no sign-in')
})
