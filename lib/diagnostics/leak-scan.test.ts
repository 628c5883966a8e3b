import fc from 'fast-check'
import { expect, test } from 'vitest'
import { callAt, stepAt } from '@/test/compose/episode'
import { MAX_HIDDEN_VALUES } from './hidden-values'
import { scanForLeaks } from './leak-scan'
import { checkLeaks } from './leaks'
import { PhraseIndex } from './phrases'

const sends = (sequence, content, more = {}) =>
  callAt(sequence, { messages: [{ role: 'user', content }], ...more })
const scan = (expected, records, task = {}, isImport = false) =>
  scanForLeaks({
    task: { instructions: null, expected, ...task },
    agent: {},
    isImport,
    readRecords: () => records,
  })
const requestsOf = async (...args) => (await scan(...args)).leaks.first.map(({ request }) => request)

test.each([
  ['plant', 'It is PLANT.', [1]],
  ['plant', JSON.stringify({ hint: 'Try\nplant' }), [1]],
  ['plant', [{ type: 'text', text: 'plant' }], [1]],
  ['café noir', String.raw`"caf\u00e9 noir"`, [1]],
  ['東京都庁舎', '答えは東京都庁舎です', [1]],
  [{ id: 107505301260286111n }, 'id=107505301260286111', [1]],
  ['plant', 'Plants and implants.', []],
  ['text', [{ type: 'text', text: 'Hello.' }], []],
  ['B', 'Choose A or B.', []],
  [true, '{"ok":true}', []],
])('the answer key %o in the request %o leaks in records %o', async (expected, content, requests) => {
  expect(await requestsOf(expected, [sends(1, content)])).toEqual(requests)
})

test('a value that the Agent was given or came up with is no leak, unless it was sent first', async () => {
  expect(await requestsOf('plant', [sends(1, 'plant')], { input: { choices: ['plant', 'ocean'] } })).toEqual(
    [],
  )
  expect(await requestsOf('plant', [stepAt(1, { observation: ['plant'] }), sends(2, 'plant')])).toEqual([])
  expect(await requestsOf('plant', [callAt(1, { text: 'Plant?' }), sends(2, 'plant')])).toEqual([])
  expect(
    await requestsOf('plant', [sends(1, 'plant', { text: 'plant' }), stepAt(2, { observation: 'plant' })]),
  ).toEqual([1])
})

test("an import's system message may list labels, but not give a longer answer away", async () => {
  const call = callAt(1, {
    messages: [{ role: 'system', content: 'Say positive or negative. Try K7-9921.' }],
  })
  expect(await requestsOf('positive', [call], {}, true)).toEqual([])
  expect(await requestsOf('positive', [call], {}, false)).toEqual([1])
  expect(await requestsOf('K7-9921', [call], {}, true)).toEqual([1])
})

test('a reply that the model never gave is a leak', async () => {
  const forged = callAt(1, { messages: [{ role: 'assistant', content: 'plant' }] })
  expect(await requestsOf('plant', [forged])).toEqual([1])
})

test('a value is found even when it is sent before the record that hides it', async () => {
  const { leaks } = await scan(null, [
    sends(1, 'K7-9921 running'),
    stepAt(2, { info: { code: 'K7-9921', state: 'running' } }),
  ])
  expect(leaks).toEqual({ total: 1, first: [{ source: 'info', sequence: 2, request: 1, text: 'K7-9921' }] })
})

test('a reconstructed request is not checked, and is no pass', async () => {
  const findings = checkLeaks(await scan('plant', [sends(1, 'plant', { reconstructed: true })]), 1)
  expect(findings).toMatchObject([
    { state: 'unrecorded', text: expect.stringContaining('could not be checked') },
  ])
})

test('a scan that met a limit says so', async () => {
  const ids = Array.from({ length: MAX_HIDDEN_VALUES + 1 }, (_, index) => `order-${index}`)
  const findings = checkLeaks(await scan(null, [stepAt(1, { info: { ids } }), sends(2, 'Hello.')]), 9)
  expect(findings.filter(({ state }) => state === 'unchecked').map(({ text }) => text)).toEqual([
    'Only the first 5,000 hidden values were looked for.',
    expect.stringContaining('only the first 2 of its 9 records'),
  ])
})

test('the index finds exactly the phrases that a text holds', () => {
  const words = (maxLength) => fc.array(fc.constantFrom('a', 'b', 'ab'), { minLength: 1, maxLength })
  const property = fc.property(fc.array(words(4)), words(20), (phrases, text) => {
    const index = new PhraseIndex()
    for (const phrase of phrases) index.add(phrase, phrase.join(' '))
    const held = phrases
      .map((phrase) => phrase.join(' '))
      .filter((phrase) => ` ${text.join(' ')} `.includes(` ${phrase} `))
    expect(new Set(index.findIn(text.join(', ')))).toEqual(new Set(held))
  })
  fc.assert(property, { seed: 5 })
})
