import { expect, test } from 'vitest'
import { readEvents, readRetryAfter } from './http'

test.each([
  [{ 'retry-after': '2' }, 2000],
  [{ 'retry-after': 'Mon, 05 Jan 2026 10:00:30 GMT' }, 30_000],
  [{ 'retry-after': 'Mon, 05 Jan 2026 09:00:00 GMT' }, 0],
  [{ 'retry-after': '2', 'retry-after-ms': '1250' }, 1250],
  [{ 'retry-after': '2', 'retry-after-ms': '0' }, 0],
  [{ 'retry-after': '2', 'retry-after-ms': 'soon' }, 2000],
  [{ 'retry-after': 'soon' }, null],
  [{ 'retry-after': '' }, null],
  [{}, null],
])('%j asks for a wait of %s ms', (headers, ms) => {
  expect(readRetryAfter(headers, Date.parse('2026-01-05T10:00:00Z'))).toBe(ms)
})

test('a last event counts without its blank line, and a character may span two pieces', async () => {
  const bytes = Buffer.from(': ping\n\ndata: é\r\n\r\ndata: 2')
  const seen: string[] = []
  const body = [bytes.subarray(0, 15), bytes.subarray(15)]
  await readEvents({ status: 200, headers: {}, body }, 100, ({ data }) => seen.push(data))
  expect(seen).toEqual(['é', '2'])
})
