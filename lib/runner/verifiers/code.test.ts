import nodeAssert from 'node:assert'
import { assert as chai, expect, test } from 'vitest'
import { assessTrial } from '@/lib/domain/scoring/assessment'
import type { Assertions, CodeCheck } from '@/lib/sdk'
import { verify } from '@/test/compose/evidence'

async function asserting(assertions: Assertions['assertions']) {
  const { result, status } = await verify({ name: 'it', assertions })
  return { ...result, trial: assessTrial(status.status, { ...status, verifier_results: [result] }) }
}

async function checking(check: (...args: Parameters<CodeCheck['check']>) => unknown) {
  return (await verify({ name: 'it', check } as CodeCheck)).result
}

test('assertions that hold pass, and ours are counted', async () => {
  const result = await asserting(({ output, task }, assert) => {
    assert(output)
    assert.equal(output, task.expected)
    assert.match(output, /^H/)
  })
  expect(result).toMatchObject({
    kind: 'assertion',
    assertion_count: 3,
    trial: { verdict: 'passed', score: 1 },
  })
})

test("another library's assertions pass with an unknown count", async () => {
  const result = await asserting(({ output }) => chai.equal(output, 'Hi'))
  expect(result).toMatchObject({ assertion_count: null, trial: { verdict: 'passed' } })
})

test.each<[string, Assertions['assertions'], string]>([
  ['ours', (_, assert) => assert.ok(''), "Expected a truthy value, but got ''."],
  ['ours, on an output that is no text', (_, assert) => assert.match(null, /Hi/), 'null'],
  ['node:assert', ({ output }) => nodeAssert.strictEqual(output, 'Bye'), 'Expected "Bye", but got "Hi".'],
  ['chai', ({ output }) => chai.include(output as string, 'Bye'), "expected 'Hi' to include 'Bye'"],
  ['expect', ({ output }) => expect(output).toBe('Bye'), "expected 'Hi' to be 'Bye'"],
  ['an awaited expect', () => expect(Promise.resolve(1)).resolves.toBe(2), 'expected 1 to be 2'],
  ['an added matcher', ({ output }) => expect(output).toBeOneOf(['Bye']), 'Bye'],
])('a failed assertion of %s scores 0, with its message as feedback', async (_, assertions, message) => {
  expect(await asserting(assertions)).toMatchObject({
    assertion_failed: true,
    feedback: expect.stringContaining(message),
    error: null,
    trial: { verdict: 'failed', score: 0, outcome: 'scored' },
  })
})

test.each<[Assertions['assertions'], string]>([
  [({ state }) => (state as { total: number }).total.toFixed(), 'Cannot read properties of null'],
  [({ task }) => Object.assign(task, { expected: 'Bye' }), 'Cannot set property expected'],
  [({ output }) => output === 'Bye', 'the assertions returned false'],
])("any other fault is the Verifier's error, and no 0: %#", async (assertions, message) => {
  expect(await asserting(assertions)).toMatchObject({
    error: expect.stringContaining(message),
    trial: { verdict: 'error', score: null, outcome: 'infrastructure_error' },
  })
})

test('assertions that were never reached are no pass', async () => {
  const result = await asserting(({ episode }, assert) => episode.forEach(({ error }) => assert(!error)))
  expect(result).toMatchObject({ assertion_count: 0, trial: { verdict: 'measured', score: null } })
})

test('an assertion that fails inside a check fails the check, and counts', async () => {
  const result = await checking(({ output }, assert) => {
    assert.ok(output)
    assert.equal(output, 'Bye', 'It did not say goodbye.')
    return 0.5
  })
  expect(result).toMatchObject({ score: 0, passed: false, assertion_count: 2 })
  expect(result.feedback).toContain('It did not say goodbye.')
  expect(result.evidence).toEqual(['Expected: "Bye"\nActual: "Hi"'])
})

test('a check that fails without a word shows the answer and its key, but only if it read both', async () => {
  const feedbackOf = async (check) => (await checking(check)).feedback
  expect(await feedbackOf(({ output, task }) => output === `${task.expected}!`)).toBe(
    'The answer was "Hi", and the answer key is "Hi".',
  )
  expect(await feedbackOf(({ output }) => output.length > 5)).toBe('')
  expect(await feedbackOf(({ output, task }) => output === task.expected)).toBe('')
  expect(
    await feedbackOf(({ output, task }) => ({ score: output !== task.expected, feedback: 'Mine.' })),
  ).toBe('Mine.')
})

test.each([
  [NaN, 'not NaN'],
  ['0.9', "not '0.9'"],
  [1.5, 'not 1.5'],
  [{ score: -1 }, 'not -1'],
  [null, 'not null'],
  [undefined, 'returned no score'],
  [{ pass: true }, 'the keys are score, scores'],
])('a check that gives %o is broken', async (returned, message) => {
  const error = expect.stringContaining(message)
  expect(await checking(() => returned)).toMatchObject({ status: 'failed', score: null, error })
})

test("a check that takes the Task's answer key from the wrong place is broken, and no 0", async () => {
  const result = await checking((evidence) => evidence.output === (evidence as never)['expected'])
  expect(result).toMatchObject({ score: null, error: expect.stringContaining('use `task.expected`') })
})
