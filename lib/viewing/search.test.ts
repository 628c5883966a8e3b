import { expect, it } from 'vitest'
import { callAt } from '@/test/compose/episode'
import { findExcerpt, foldForSearch, textOfRecord } from './search'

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
