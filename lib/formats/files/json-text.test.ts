import fc from 'fast-check'
import { expect, test } from 'vitest'
import { temporaryFolder } from '@/test/temporary-folder'
import { JsonText, textsIn } from './json-text'
import { SourceFolder } from './source-folder'

const ofText = (text: string) => JsonText.of(Buffer.from(text), 'text', (part) => JSON.parse(part))
const ofFile = (text: string) =>
  JsonText.ofFile({ folder: new SourceFolder(temporaryFolder({ 'run.json': text })), path: 'run.json' })

function readAll(value) {
  if (value instanceof JsonText) return value.read()
  if (Array.isArray(value)) return value.map(readAll)
  if (value === null || typeof value !== 'object') return value
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, readAll(item)]))
}

function outcomeOf(read: () => unknown) {
  try {
    return JSON.stringify(read())
  } catch {
    return 'refused'
  }
}

test('read apart, any text gives what JSON.parse gives, and a damaged one is refused as it is there', () => {
  const marks = fc.constantFrom('', ...'"\\,:[]{} \n1')
  const damage = fc.option(fc.tuple(fc.nat(), fc.nat(2), marks))
  const value = fc.dictionary(fc.string(), fc.array(fc.jsonValue({ maxDepth: 2 }), { maxLength: 3 }), {
    maxKeys: 3,
  })
  fc.assert(
    fc.property(value, fc.nat(2), damage, (lists, indent, change) => {
      let text = JSON.stringify({ lists: [lists] }, null, indent)
      if (change) {
        const at = change[0] % text.length
        text = (text.slice(0, at) + change[2] + text.slice(at + change[1])).toWellFormed()
      }
      expect(outcomeOf(() => readAll(ofText(text).readApart('lists.*')))).toBe(
        outcomeOf(() => JSON.parse(text)),
      )
    }),
    { seed: 1, numRuns: 2_000 },
  )
})

test('only the lists that are named stay unparsed', () => {
  const read = ofFile('\uFEFF{"a": [{"b": [NaN, 12345678901234567890], "c": [1]}], "b": [2]}').readApart(
    'a.b',
  )
  expect(read).toEqual({ a: [{ b: [expect.any(JsonText), expect.any(JsonText)], c: [1] }], b: [2] })
  expect(textsIn(read.a[0].b).map((json) => json.read())).toEqual(['NaN', 12345678901234567890n])
})

test('a fault is told by its line in the file', () => {
  const items = ofFile('[\n{"a": 1},\n{\n"a" 2}\n]').items()
  expect(items.map(({ line }) => line).reverse()).toEqual([3, 2])
  expect(() => items[1].read()).toThrow('run.json, line 4: it is not valid JSON')
  for (const length of [10, 11_000_000]) {
    const cutOff = ofFile(`{"a": [\n1,\n"${'x'.repeat(length)}`)
    expect(() => cutOff.readApart('a')).toThrow('run.json, line 3: it is not valid JSON (it is cut off).')
  }
})
