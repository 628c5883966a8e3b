import { Readable } from 'node:stream'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { encodeMessage, NEGOTIATION, readMessages, SSL_REQUEST, STARTUP, statementName } from './protocol'

const STARTUP_3_0 = Buffer.from([0, 0, 0, 9, 0, 3, 0, 0, 0])

async function read(chunks: Buffer[]) {
  const messages = []
  for await (const message of readMessages(Readable.from(chunks))) messages.push(message)
  return messages
}

test('messages come out whole and in order, wherever the bytes are cut', async () => {
  const typed = fc.array(fc.tuple(fc.constantFrom('P', 'B', 'S'), fc.string({ unit: 'grapheme' })))
  await fc.assert(
    fc.asyncProperty(typed, fc.array(fc.nat(200)), async (bodies, cuts) => {
      const sent = [
        { type: NEGOTIATION, bytes: SSL_REQUEST },
        { type: STARTUP, bytes: STARTUP_3_0 },
        ...bodies.map(([type, body]) => ({ type, bytes: encodeMessage(type, body) })),
      ]
      const stream = Buffer.concat(sent.map(({ bytes }) => bytes))
      const starts = [0, ...cuts.toSorted((a, b) => a - b)]
      expect(await read(starts.map((start, index) => stream.subarray(start, starts[index + 1])))).toEqual(
        sent,
      )
    }),
    { seed: 1 },
  )
})

test('an impossible length is refused', async () => {
  await expect(read([Buffer.alloc(8)])).rejects.toThrow('length of 0 bytes')
})

test('a Parse message names its statement', () => {
  expect(statementName({ type: 'P', bytes: encodeMessage('P', 'first\0select 1\0\0\0') })).toBe('first')
})
