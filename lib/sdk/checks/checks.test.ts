import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { verdictOfResult } from '@/lib/domain/scoring/assessment'
import { prepareEval, termsOf } from '@/lib/runner/load/prepare-eval'
import { runCode } from '@/lib/runner/verifiers/code'
import { defineVerifier } from '@/lib/runner/verifiers/define'
import { mockModels, says } from '@/test/mocks/model'
import { temporaryFolder } from '@/test/temporary-folder'
import * as sdk from '..'

const { checks, runJob, z } = sdk
const METADATA = { tolerance: '0,5', choices: 'Rome|Paris', order: '7' }

async function score(verifier, expected: unknown, output: unknown, more = {}) {
  const evidence = {
    task: { name: 'one', input: null, expected, tags: [], metadata: METADATA },
    output,
    state: null,
    turns: 3,
    cost: { usd: 0.02, estimated: true, complete: true },
    time: { seconds: 2, is_total: false },
    episode: [{ kind: 'model.call' }],
    tool_calls: [
      { name: 'find', arguments: { id: 7, deep: true }, sequence: 1 },
      { name: 'think', arguments: {}, sequence: 1 },
      { name: 'refund', arguments: { why: 'too late' }, sequence: 1 },
    ],
    ...more,
  }
  const definition = defineVerifier(verifier, { own: () => '', setup: () => '' })
  const result = await runCode(verifier, definition, evidence, new AbortController().signal)
  return { ...result, verdict: verdictOfResult(result) }
}

const AGE = { type: 'object', properties: { age: { type: 'integer' } }, required: ['age'] }
const G = checks.matches(/a/g)

test.each([
  [checks.equals(), 'Paris', ['Paris', ' Paris\n'], ['paris', 'Paris.', null]],
  [checks.equals({ ignoreCase: true, ignoreSpacing: true }), 'New York', ['new\n york'], ['newyork']],
  [checks.equals(), '42', [42, '42'], [43, '042', true]],
  [checks.equals(), 0, [0, '0'], ['', false, null]],
  [checks.equals(), { a: [1] }, ['{"a": [1]}'], [{ a: [1], b: 2 }, { a: [1, 2] }, { a: ['1'] }]],
  [checks.equals({ field: 'a.b' }), '{"a":{"b":"x"}}', ['```json\n{"a":{"b":"x"}}\n```'], ['x', { a: {} }]],
  [checks.contains(), '["a, b", 7]', ['7 a, b'], ['a, b']],
  [checks.contains(['x', 'y'], { any: true }), null, ['y'], ['z', null]],
  [checks.notContains('refund', { ignoreCase: true }), null, ['No.'], ['A Refund']],
  [G, null, ['a', 'a'], ['b', null]],
  [checks.matches(), '^\\d+$', ['12'], ['1a']],
  [checks.notMatches(/\d/), null, ['a'], ['a1']],
  [checks.similar(), 'kitten', ['kitten', 'mitten'], ['sitting', null]],
  [
    checks.number(),
    '1234.5',
    [1234.5, '2 + 2 gives $1,234.50.', '1.2345e3'],
    ['1234.5 or 2', '-1234.5', 'none'],
  ],
  [checks.number(), -0.5, ['−0,5', 'It is -1/2', '-.5'], ['3-0.5']],
  [checks.number(1, { tolerance: 0.1 }), null, ['1.1', '0.9'], ['1.1001']],
  [checks.number({ tolerance: (task) => task.metadata.tolerance }), '10', ['10.5'], ['10.6']],
  [checks.number({ relativeTolerance: 0.01 }), -200, ['-202'], ['-203']],
  [
    checks.choice(),
    'b',
    ['B', '(b)', '**B.**', 'B) Paris', 'A is wrong.\nAnswer: B', 'The answer is B, I think.'],
    ['A', 'A or B', 'The answer is B or C', 'A) x\nB) y', 'Berlin', null],
  ],
  [
    checks.choice(),
    'A',
    ['The answer is A because it is.'],
    ['The answer is a mystery', 'A cat', 'Answer: A cat'],
  ],
  [checks.choice({ choices: (task) => task.metadata.choices }), 'Paris', ['B', 'paris.'], ['Rome', 'A']],
  [checks.choice({ choices: () => 'Rome, Italy|Paris, France' }), 'B', ['Paris, France'], ['Italy']],
  [checks.choice(), 'B) Paris', ['B'], ['A']],
  [checks.number(), '$1.5M', ['1,500,000', '1500k'], ['1.5', '1.5k']],
  [checks.number(), 300, ['300K', '0.3k'], ['3k']],
  [checks.number(), '$1,234,567', ['1234567', '1.234567 million'], ['567']],
  [checks.number(), '50%', ['50%', '50', '0.5'], ['0.5%', '5000%']],
  [checks.number(), 0.5, ['50%'], ['50']],
  [checks.number({ tolerance: 0.5 }), 1.2, ['1.2%'], ['90%']],
  [checks.number(), 0, ['-0', '0.0'], ['1 000', '', null]],
  [checks.number(), 0.3, [0.1 + 0.2], [0.30001]],
  [checks.number(), '12345678901234567890', ['12,345,678,901,234,567,890'], ['12345678901234567891']],
  [checks.equals(), "it's 5 km", ['it’s 5\u202fkm'], ['its 5 km']],
  [checks.equals(), '{"a":1}', ['{ "a": 1 }', '```json\n{"a": 1}\n```'], ['{"a": 2}']],
  [checks.equals(), true, ['True'], ['False']],
  [checks.equals({ field: 'id' }), '007', [{ id: '007' }], [{ id: 7 }]],
  [checks.equals({ field: 'a' }), { a: null }, [{ a: null }], [{ a: 1 }, {}]],
  [checks.contains(), '5', ['$5.', '5.00', '1,5,7', '3-5', '- 5'], ['15', '0.5', '5.5', '5,000', 'It is -5']],
  [
    checks.contains({ ignoreCase: true }),
    '5 days',
    ['In 5 Days.', '15 days or 5 days'],
    ['15 days', '2.5 days'],
  ],
  [checks.contains(), '5%', ['(5%)'], ['15%', '-5%']],
  [checks.contains(), '$5', ['$5.', '$5.00', '$5, or so'], ['$50', '$5.50', '$5,000']],
  [checks.contains(), '-5', ['x = -5'], ['-50']],
  [checks.contains(), '1,000', ['1,000 people'], ['11,000', '1,000,000']],
  [checks.contains(), 'A-101', ['Order A-101.'], ['A-1012']],
  [checks.contains(), 'say "hi"', ['say “hi”', { reply: 'say "hi"' }], ['say hi']],
  [checks.notContains("I can't"), null, ['I can'], ['I can’t']],
  [checks.notContains('’'), null, ["I can't"], ['I can’t']],
  [checks.matches(), '/^yes$/i', ['Yes\n'], ['Yes, but']],
  [checks.matches(), '/usr/', ['in /usr/'], ['usr']],
  [
    checks.fields(),
    { a: 1 },
    ['Here:\n```json\n{"a":1}\n```\nDone.'],
    ['```\n{"a":1}\n```\n```\n{"a":2}\n```'],
  ],
  [checks.schema(z.object({ id: z.number() })), null, ['{"id":12345678901234567890}'], ['{"id":"1"}']],
  [checks.schema({ ...AGE, example: {}, propertyOrdering: ['age'] }), null, [{ age: 1 }], [{}]],
  [checks.json(), null, ['{"a":1}', 'null', { a: 1 }], ['{a:1}', '```json\n{}\n```', '', null]],
  [checks.schema(AGE), null, ['{"age":3}', '{"age":12345678901234567890}'], ['{"age":"3"}', '{}', 'age']],
  [
    checks.schema(),
    '{"$schema":"http://json-schema.org/draft-07/schema#","format":"email"}',
    ['"a@b.org"'],
    ['"a"'],
  ],
  [checks.schema(z.object({ age: z.number().refine((age) => age > 0) })), null, [{ age: 1 }], [{ age: 0 }]],
  [
    checks.fields(),
    '{"a":1,"b":{"c":null}}',
    ['{"a":1,"b":{"c":null,"d":2},"e":3}'],
    [{ a: 1, b: {} }, '[]'],
  ],
  [checks.fields(['a']), { a: '1', b: 2 }, [{ a: 1 }], [{ b: 2 }]],
])('a check of the answer passes and fails the right ones (%#)', async (verifier, expected, good, bad) => {
  const verdicts = []
  for (const output of [...good, ...bad])
    verdicts.push([output, (await score(verifier, expected, output)).verdict])
  expect(verdicts).toEqual([...good.map((each) => [each, 'passed']), ...bad.map((each) => [each, 'failed'])])
})

const PARTIAL = { cost: { usd: 0.02, estimated: false, complete: false } }
const UNKNOWN = {
  cost: { usd: null, complete: false },
  time: { seconds: null },
  turns: 0,
  episode: [],
  tool_calls: [],
}
const TOTAL = { time: { seconds: 2, is_total: true } }

test.each([
  [checks.toolCalled('find', { arguments: { id: (task) => task.metadata.order }, times: 1 }), 'passed'],
  [checks.toolCalled('find', { times: 2 }), 'failed'],
  [checks.toolCalled('refund', { arguments: { why: /early/ } }), 'failed'],
  [checks.toolNotCalled('refund'), 'failed'],
  [checks.toolNotCalled('find', { arguments: { id: 8 } }), 'passed'],
  [checks.toolOrder(() => 'find, refund'), 'passed'],
  [checks.toolOrder(['refund', 'find']), 'failed'],
  [checks.toolOrder(['find', { name: 'refund', arguments: { why: /late/ } }]), 'passed'],
  [checks.toolOrder(['find', 'refund'], { exact: true }), 'failed'],
  [checks.maxTurns(3), 'passed'],
  [checks.maxTurns(2), 'failed'],
  [checks.maxCost(0.02), 'passed'],
  [checks.maxCost(0.01), 'failed', PARTIAL],
  [checks.maxCost(1), 'unassessed', PARTIAL],
  [checks.maxSeconds(1), 'failed'],
  [checks.maxSeconds(3), 'passed', TOTAL],
  [checks.maxSeconds(1), 'unassessed', TOTAL],
  ...[checks.maxCost(1), checks.maxSeconds(1), checks.maxTurns(1), checks.toolNotCalled('x')].map((each) => [
    each,
    'unassessed',
    UNKNOWN,
  ]),
])('a check of the episode (%#)', async (verifier, verdict, more?) => {
  expect((await score(verifier, null, 'x', more)).verdict).toBe(verdict)
})

test.each([
  [checks.number({ tolerance: 1 }), '12', 'About 15 km', 'Expected 12 ± 1, but got 15, from "About 15 km".'],
  [
    checks.fields(),
    { a: 1, b: 2 },
    { a: 3 },
    'Expected a to be 1, but got 3. Expected b to be 2, but it is missing.',
  ],
  [
    checks.toolOrder(['refund', 'find']),
    null,
    '',
    'Expected refund, find in that order, but got find, think, refund.',
  ],
  [checks.schema(AGE), null, { age: 'x' }, 'The answer does not fit the schema: age must be integer.'],
])('feedback shows what was expected and what came (%#)', async (verifier, expected, output, feedback) => {
  expect((await score(verifier, expected, output)).feedback).toBe(feedback)
})

describe('a faulty answer key is an error, and no score', () => {
  const KEYED = [
    'equals',
    'contains',
    'notContains',
    'matches',
    'notMatches',
    'similar',
    'number',
    'choice',
    'schema',
    'fields',
    'toolCalled',
    'toolNotCalled',
    'toolOrder',
  ]
  test.each(KEYED)('missing in %s', async (kind) => {
    for (const key of [null, ' '])
      expect(await score(checks[kind](), key, key)).toMatchObject({
        score: null,
        error: 'the Task "one" has no `expected` to compare with.',
      })
  })

  test.each([
    [checks.equals((task) => task.metadata.misspelt), 'x'],
    [checks.contains(), []],
    [checks.number(), '1,234'],
    [checks.choice(), 'Paris'],
    [checks.fields(), {}],
    [checks.fields(['b']), { a: 1 }],
    [checks.toolOrder(), []],
    [checks.schema({ requierd: ['a'] }), null],
  ])('unusable (%#)', async (verifier, key) => {
    expect(await score(verifier, key, '{}')).toMatchObject({ score: null, verdict: 'error' })
  })
})

test.each([
  [() => checks.equals({ ignorecase: true }), 'checks.equals: Unrecognized key: "ignorecase"'],
  [() => checks.maxCost(), 'checks.maxCost: it needs `max`.'],
  [() => checks.number({ tolerance: -1 }), '`tolerance` is -1'],
])('a bad argument is refused as the eval loads (%#)', (create, message) => expect(create).toThrow(message))

describe('before anything is spent', () => {
  function prepare(verifier: string) {
    const source = `import { checks } from 'trialbook'
export default {
  tasks: [{ name: 'a', expected: '7' }, { name: 'b', expected: '1,234' }, { name: 'c' }],
  agents: [{ name: 'mini', model: 'openai/mini' }],
  verifiers: [${verifier}],
}`
    return prepareEval(join(temporaryFolder({ 'a.eval.ts': source }), 'a.eval.ts'), {}, sdk)
  }

  test.each([
    [`checks.schema({ type: 'objekt' })`, 'The check "schema": its JSON Schema is not valid'],
    [`checks.choice('D', { choices: ['x', 'y'] })`, 'is not one of the `choices`'],
    [`checks.toolOrder([])`, 'it expects no calls'],
  ])('%s is refused', (verifier, message) => expect(prepare(verifier)).rejects.toThrow(message))

  test('answer keys that cannot be used give a warning', async () => {
    const { warnings } = termsOf(
      await prepare(`checks.number(), checks.agrees({ model: 'openai/j' }), checks.json()`),
    )
    expect(warnings).toEqual([
      'The check "number" cannot score 2 Tasks: on "b", `expected` is "1,234" (it can be read two ways, so write it with no comma or letter).',
      'The check "agrees" cannot score 1 Task: the Task "c" has no `expected` to compare with.',
    ])
  })
})

describe('names and pins', () => {
  async function planOf(verifiers: string, above = '') {
    const source = `import { checks, z } from 'trialbook'\n${above}\nexport default { verifiers: [${verifiers}] }`
    const file = join(temporaryFolder({ 'a.eval.ts': source }), 'a.eval.ts')
    return (await prepareEval(file, { scoringOnly: true }, sdk)).plan.job.verifiers
  }
  const pinOf = async (verifiers: string, above?: string) =>
    (await planOf(verifiers, above)).at(-1).content_hash

  test('default names are distinct', async () => {
    const planned = await planOf(
      `checks.equals(), checks.equals('a'), checks.notContains('Free gift!'), { name: 'equals', check: () => true }`,
    )
    expect(planned.map(({ name }) => name)).toEqual([
      'equals-2',
      'equals-3',
      'not-contains-free-gift',
      'equals',
    ])
  })

  test('a pin goes by the values, however they are written', async () => {
    const pin = await pinOf(`checks.matches(/a/i, { field: 'x' })`)
    expect(
      await pinOf(
        `...[checks.json()], matches({ field, expected: new RegExp('a', 'i') })`,
        `const { matches } = checks, field = 'x'`,
      ),
    ).toBe(pin)
    expect(pin).toBe('sha256:e05c9835953f4af707a7673e01e446e58098f4fdf13d04ad021d36c1fade5a9b')
  })

  test.each([
    [`checks.matches(/OLD/)`, ''],
    [`checks.matches(new RegExp('a', 'OLD' < 'O' ? 'i' : ''))`, ''],
    [`checks.schema({ required: ['OLD'] })`, ''],
    [`checks.schema(shape)`, `const shape = z.string().refine((text) => text !== 'OLD')`],
    [`checks.toolCalled('t', { arguments: { id: (task) => task.metadata[KEY] } })`, `const KEY = 'OLD'`],
    [`checks.agrees({ model: 'openai/j', expected: (task) => task.metadata.OLD })`, ''],
    [`{ ...checks.equals(), check: () => 'OLD' }`, ''],
  ])('an edit changes it: %s', async (verifier, above) => {
    expect(await pinOf(verifier.replace('OLD', 'NEW'), above.replace('OLD', 'NEW'))).not.toBe(
      await pinOf(verifier, above),
    )
  })
})

test('judges get the rubric and the key, and none is paid for a Task that lacks them', async () => {
  const { requests } = await mockModels({
    rubric: [says('{"scores": {"meets_rubric": 1}}')],
    agrees: [says('{"scores": {"agrees": 0}}')],
  })
  const { trials } = await runJob(
    {
      tasks: [{ name: 'whole', expected: 'Lima', metadata: { rubric: 'Names a city' } }, { name: 'bare' }],
      agents: [{ name: 'mine', harness: () => 'Quito', modelFree: true }],
      verifiers: [
        checks.rubric((task) => task.metadata.rubric, { model: 'openai/rubric' }),
        checks.agrees({ model: 'openai/agrees' }),
        checks.maxCost(0),
        checks.maxSeconds(60),
      ],
    },
    { save: false },
  )
  expect(trials.map(({ evaluations }) => evaluations.map(({ verdict }) => verdict))).toEqual([
    ['passed', 'failed', 'passed', 'passed'],
    ['error', 'error', 'passed', 'passed'],
  ])
  expect(requests.map(({ messages }) => /answer_key: (.*)/.exec(messages[1].content)[1])).toEqual([
    '{"rubric":"Names a city","expected":"Lima"}',
    '"Lima"',
  ])
})
