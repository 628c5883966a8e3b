import fc from 'fast-check'
import { expect, test } from 'vitest'
import { findPatterns } from './patterns'

const patternsOf = (...texts: string[]) =>
  findPatterns(texts, (text) => text).map(({ sentences, items }) => [sentences.join(' '), items.length])

test('numbers, quotations, paths and names in code are values, and one that all share is kept', () => {
  expect(
    patternsOf(
      'Row 12 of out/a.csv has "x", not 4.5',
      "Row 7 of /tmp/b.csv has 'y z', not 4.5",
      'No call to getUser',
      'No call to send_mail',
    ),
  ).toEqual([
    ['Row … of … has …, not 4.5', 2],
    ['No call to …', 2],
  ])
})

test('a plain word is a value where others have one, or where it has five forms', () => {
  expect(patternsOf('It differs in seat_id.', 'It differs in cabin.', 'It differs in cabin, date.')).toEqual([
    ['It differs in …', 3],
  ])
  const ending = (...words: string[]) =>
    patternsOf(...words.flatMap((word) => Array(2).fill(`It is too ${word}`)))
  expect(ending('long', 'short')).toHaveLength(2)
  expect(ending('long', 'short', 'rude', 'vague', 'late')).toEqual([['It is too …', 10]])
})

test("an exception's name and a negation tell kinds apart, and an apostrophe opens no quotation", () => {
  expect(
    patternsOf('KeyError: 1', 'TypeError: 1', "The Agent's reply isn't JSON", "The Agent's reply is JSON"),
  ).toHaveLength(4)
})

test('texts that quote free answers are one kind', () => {
  const answers = ['Cusco I think', 'It is', 'Well who knows that', 'No', 'The capital is Quito of course']
  expect(patternsOf(...answers.map((answer) => `Got instead: ${answer}`))).toEqual([['Got instead: …', 5]])
})

test('every text is in one pattern, and no two patterns share a key', () => {
  const text = fc
    .array(fc.constantFrom('a', 'b', 'c_d', '1', ',', '.', '"', "'", '[', ']', '', '\0'))
    .map((words) => words.join(' '))
  const property = fc.property(fc.array(text, { maxLength: 30 }), (texts) => {
    const patterns = findPatterns([...texts.keys()], (index) => texts[index])
    expect(patterns.flatMap(({ items }) => items).sort((a, b) => a - b)).toEqual([...texts.keys()])
    expect(new Set(patterns.map(({ key }) => key)).size).toBe(patterns.length)
  })
  fc.assert(property, { seed: 21, numRuns: 200 })
})

test('a quotation that was cut short is one value', () => {
  const texts = ['billing', 'account'].map(
    (team) => String.raw`Wanted JSON, but got "{\"team\": ${team} or….`,
  )
  expect(findPatterns(texts, (text) => text).map(({ sentences }) => sentences)).toEqual([
    ['Wanted JSON, but got …'],
  ])
})
