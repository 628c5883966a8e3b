import { expect, it } from 'vitest'
import { callAt, stepAt } from '@/test/compose/episode'
import { findExcerpt, textOfRecord } from './search'
import { foldForSearch } from './search-query'

it.each([
  ['Ошибка ДОСТУПА', 'доступа'],
  ['ΟΔΟΣΤΡΩΜΑ', 'ΟΔΟΣ'],
  ['cafe\u0301', 'CAFÉ'],
  ['one\n  two', 'one two'],
])('finds in %j the query %j', (text, query) => {
  expect(foldForSearch(text)).toContain(foldForSearch(query))
})

it('shows a match as it was written, with what surrounds it', () => {
  expect(findExcerpt(`${'x'.repeat(100)} 100% "Done"\n你好`, '% "done"')).toEqual({
    before: `…${'x'.repeat(56)} 100`,
    match: '% "Done"',
    after: ' 你好',
  })
  expect(findExcerpt('anything', ' ')).toBeNull()
})

it("reads a tool call's arguments without their quoting, or as text where they nest too deeply", () => {
  const textOf = (text: string) =>
    textOfRecord(
      callAt(1, { tool_calls: [{ id: 'c', type: 'function', function: { name: 'go', arguments: text } }] }),
    )
  const deep = '['.repeat(50_000) + ']'.repeat(50_000)
  expect(textOf('{"to":"north"}')).toBe('go to: north')
  expect(textOf(deep)).toBe(`go ${deep}`)
})

it.each([
  ['内部', stepAt(1, { observation: String.raw`{"title": "\u5185\u90e8"}` })],
  ['内部', stepAt(1, { observation: String.raw`Cut short: {"title": "\u5185\u90e8` })],
  ['say "hi" twice', stepAt(1, { observation: JSON.stringify({ log: 'say "hi"\ntwice' }) })],
  ['"seat": "4A",', stepAt(1, { observation: { seat: '4A', row: 4 } })],
  ['2 passed', stepAt(1, { observation: '\x1b[1m2\x1b[0m passed' })],
  ['under the mat', stepAt(1, { info: { key: 'under the mat' } })],
  ['a plan', stepAt(1, { view: { kind: 'markdown', markdown: 'A **plan**' } })],
  ['total: run make', callAt(1, { text: '**Total**: run `make`' })],
  ['**total**', callAt(1, { text: '**Total**: run `make`' })],
])('finds %j as a page shows it', (query, record) => {
  expect(findExcerpt(textOfRecord(record), query)).not.toBeNull()
})

it("finds a tool's result in a request only where no step shows it", () => {
  const call = callAt(3, { messages: [{ role: 'tool', content: 'Sunny.' }] })
  expect([textOfRecord(call, callAt(2)), textOfRecord(call, stepAt(2))]).toEqual(['Sunny.', ''])
})
