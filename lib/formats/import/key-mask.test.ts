import { expect, test } from 'vitest'
import { KeyMask } from './key-mask'

test('a trace loses a private key of several lines, and keeps a name that begins as a key does', () => {
  const saying = (key) => ({
    text: `pip install sk-learn-extra-tools\n-----BEGIN PRIVATE KEY-----${key}-----END PRIVATE KEY-----`,
  })
  const lines = `\n${'MIIEvQ7x'.repeat(8)}`.repeat(3)
  expect(new KeyMask().maskTrace(saying(`${lines}\n`))).toEqual(saying('[masked on import]'))
})
