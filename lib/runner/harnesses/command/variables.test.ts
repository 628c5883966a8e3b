import { expect, test, vi } from 'vitest'
import { variablesFor } from './variables'

const KEY = 'made-up-gateway-key'

function given(variables, own = {}) {
  for (const [name, value] of Object.entries<string>(variables)) vi.stubEnv(name, value)
  return variablesFor({ url: 'http://127.0.0.1:1', token: 'token' }, { own, folder: '.' })
}

test.each(['ANTHROPIC_BASE_URL', 'OPENROUTER_BASE_URL', 'AWS_ENDPOINT_URL'])('a program keeps %s', (name) => {
  expect(given({ [name]: 'http://127.0.0.1:2' }, { ANTHROPIC_API_KEY: KEY })[name]).toBe('http://127.0.0.1:2')
})

test('a key is not handed over without an address that holds a secret, unless the author says so', () => {
  const address = 'http://team:made-up-7f3a@127.0.0.1:2'
  const variables = { ANTHROPIC_BASE_URL: address, ANTHROPIC_API_KEY: KEY, HTTPS_PROXY: address }
  const plain = given(variables)
  expect([plain.ANTHROPIC_BASE_URL, plain.ANTHROPIC_API_KEY]).toEqual(['http://127.0.0.1:1', 'token'])
  expect(plain.HTTPS_PROXY).toBe(address)
  for (const own of [{ ANTHROPIC_AUTH_TOKEN: 'another' }, { RENAMED: KEY }])
    expect(() => given(variables, own)).toThrow(`${Object.keys(own)} but not ANTHROPIC_BASE_URL`)
  for (const ANTHROPIC_BASE_URL of [address, undefined])
    expect(given(variables, { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL }).ANTHROPIC_BASE_URL).toBe(
      ANTHROPIC_BASE_URL,
    )
})
