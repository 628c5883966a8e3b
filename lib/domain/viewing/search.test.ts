import { expect, it } from 'vitest'
import { findExcerpt, foldForSearch } from './search'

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
