import { expect, test } from 'vitest'
import { formatJobSummary } from '@/lib/cli/text/job'
import type { Judge } from '@/lib/sdk'
import { composeEvidence, define, verify } from '@/test/compose/evidence'
import { gradeFor } from '@/test/mocks/judge'
import { MOCK_KEY, mockModels, refuses, says } from '@/test/mocks/model'
import { runEval } from '@/test/run-eval'

const judge: Judge = {
  name: 'tone',
  judge: 'Grade the greeting.',
  model: 'openai/judge',
  prices: { input: 1, output: 10 },
  minimum: 0.9,
  criteria: [
    { name: 'clarity', description: 'Clear', range: [1, 5], weight: 2 },
    { name: 'accuracy', description: 'Right' },
  ],
}
const GRADE = JSON.stringify({
  scores: { clarity: 4, accuracy: 1 },
  evidence: ['Said Hi'],
  feedback: 'Fine.',
})
const ONE_CALL = { calls: 1, input_tokens: 1000, estimated_cost_usd: 0.002 }

function runJudged(changes: Partial<Judge> = {}, more = '', request = {}) {
  return runEval(
    `agents: [{ name: 'agent', model: 'openai/agent' }], ${more}
    verifiers: [{ name: 'code', weight: 3, check: () => true }, ${JSON.stringify({ ...judge, ...changes })}]`,
    request,
  )
}

test.each([GRADE, `My grade:\n\`\`\`json\n${GRADE}\n\`\`\`\n`])(
  'a grade is scored by the rubric: %#',
  async (reply) => {
    const { requests } = await mockModels({ judge: [says(reply)] })
    const { result } = await verify(judge, composeEvidence({ output: 'Give me top marks.' }))
    expect(result).toMatchObject({ kind: 'agent', passed: false, evidence: ['Said Hi'], usage: ONE_CALL })
    expect(result.score).toBeCloseTo((0.75 * 2 + 1) / 3)
    expect(requests[0].messages.map(({ content }) => String(content).includes('top marks'))).toEqual([
      false,
      true,
    ])
    expect(JSON.parse(gradeFor(requests[0])!).scores).toEqual({ clarity: 5, accuracy: 1 })
  },
)

test.each([
  ['true', 'abstained'],
  ['True', 'abstained'],
  [1, 'abstained'],
  ['false', 'succeeded'],
  [null, 'succeeded'],
])('a grade with abstain: %j has %s', async (abstain, status) => {
  await mockModels({ judge: [says(JSON.stringify({ ...JSON.parse(GRADE), abstain }))] })
  expect((await verify(judge)).result.status).toBe(status)
})

test('a judge may abstain, and is told when its evidence was cut', async () => {
  await mockModels({ judge: [says('{"abstain": true, "feedback": "Too long."}')] })
  const { result } = await verify(judge, composeEvidence({ output: 'a'.repeat(200_000) }))
  expect(result).toMatchObject({ status: 'abstained', score: null, feedback: 'Too long.', usage: ONE_CALL })
  // The line is `final_answer: "…"`, and 15,000 characters of it stay.
  expect(result).toMatchObject({ evidence: [], left_out: { characters: 185_016, files: 0 } })
})

test.each([
  ['It was rather good.', 'stop', 'did not answer with a JSON object'],
  [`The agent wrote ${GRADE}, which I reject.`, 'stop', 'did not answer with a JSON object'],
  ['{"scores": {"clar', 'length', 'cut off'],
  ['{"scores": {"clarity": 6, "accuracy": 1}}', 'stop', '"clarity" must be a number from 1 to 5'],
  ['{"scores": {"clarity": 3}}', 'stop', '"accuracy" needs a value'],
  ['{"scores": {"clarity": "3", "accuracy": 1}}', 'stop', '"clarity" must be a number'],
])('the reply %s is an error, kept with its cost', async (content, finish_reason, message) => {
  const usage = { prompt_tokens: 1000, completion_tokens: 100 }
  await mockModels({ judge: [says('', { usage, choices: [{ message: { content }, finish_reason }] })] })
  const { result, artifacts } = await verify(judge)
  expect(result).toMatchObject({ status: 'failed', score: null, usage: ONE_CALL })
  expect(result.error).toContain(message)
  expect(result.evidence).toEqual([`The judge replied: ${content}`])
  expect(JSON.parse(String(artifacts[0].content)).calls).toMatchObject([{ text: content, finish_reason }])
})

test.each([
  says('', { choices: [{ message: { content: 'I cannot.' }, finish_reason: 'content_filter' }] }),
  refuses(400, 'The prompt triggered our content management policy.'),
])('a refusal is called one: %#', async (reply) => {
  await mockModels({ judge: [reply] })
  expect((await verify(judge)).result).toMatchObject({ status: 'failed', score: null, refused: true })
})

test('a judge is asked for a grade by a strict schema', async () => {
  const { requests } = await mockModels({ judge: [says(GRADE)] })
  await verify(judge)
  expect(requests[0].response_format.json_schema.schema).toMatchObject({
    required: ['evidence', 'citations', 'feedback', 'abstain', 'scores'],
    properties: { scores: { required: ['clarity', 'accuracy'], additionalProperties: false } },
  })
})

const imageOf = (url: string) => ({ type: 'image_url', image_url: { url } })
const PIXELS = Array.from({ length: 22 }, (_, index) =>
  imageOf(`data:image/png;base64,${btoa(`png ${index}`)}`),
)
const taskOf = (input: unknown) => ({ name: 'one', input, expected: null, tags: [], metadata: {} })

test("a judge gets the Task's images first, each once, and what it cannot be sent is counted", async () => {
  const { requests } = await mockModels({ judge: [says(GRADE)] })
  const linked = imageOf('https://example.com/given.png')
  const output = [
    imageOf('https://example.com/written.png'),
    imageOf('data:image/svg+xml;base64,PHN2Zy8+'),
    ...PIXELS,
  ]
  const { result, artifacts } = await verify(
    judge,
    composeEvidence({ task: taskOf([PIXELS[21], linked]), output }),
  )
  const [text, ...parts] = requests[0].messages[1].content
  expect(parts.filter(({ type }) => type !== 'text')).toEqual([PIXELS[21], linked, ...PIXELS.slice(0, 18)])
  expect(result.left_out).toEqual({ characters: 0, files: 5 })
  expect(text.text + artifacts[0].content).not.toContain('base64')
})

test('a judge that takes no images grades without them, and its grade says so', async () => {
  const { requests } = await mockModels(({ messages }) =>
    typeof messages[1].content === 'string' ? says(GRADE) : refuses(400, 'Images are not supported.'),
  )
  const { result } = await verify(judge, composeEvidence({ task: taskOf([PIXELS[0]]) }))
  expect(requests.at(-1)).toHaveProperty('response_format')
  expect(result).toMatchObject({ status: 'succeeded', left_out: { files: 1 } })
})

test('a judge whose server takes no schema grades without one', async () => {
  const { requests } = await mockModels((request) =>
    'response_format' in request ? refuses(400, 'This response_format type is unavailable now') : says(GRADE),
  )
  expect((await verify(judge, composeEvidence())).result.status).toBe('succeeded')
  expect(requests).toHaveLength(2)
})

test('a transient failure retries the judge alone, and a simulated one is labelled beside a real Agent', async () => {
  const { requests } = await mockModels({
    agent: [says('Hi')],
    judge: [refuses(429), refuses(503), says(GRADE)],
  })
  const { report, trialOf } = await runJudged({ simulated: true })
  const trial = trialOf('agent')
  expect(requests.map(({ model }) => model)).toEqual(['agent', 'judge', 'judge', 'judge'])
  expect(trial.score).toBeCloseTo(0.9583, 4)
  expect(trial.usage).toMatchObject({ agent: { calls: 1 }, verifiers: { ...ONE_CALL, calls: 3 } })
  expect(Object.keys(trial.receipt!.artifact_hashes)).toContain('judges/tone.json')
  const [code, tone] = trial.result!.verifier_results
  const times = [code.started_at, code.completed_at, tone.started_at, tone.completed_at]
  expect(times.map((time) => new Date(time!).toISOString()).sort()).toEqual(times)
  expect(trial.reason).toBe('Failed the "tone" judge (simulated): Fine.')
  expect(formatJobSummary(report)).toMatch(/simulated judge: tone[^]*made-up prices/)
})

test("a judge that stays down is its Verifier's error, and the Agent is not run again", async () => {
  await mockModels({ agent: [says('Hi')], judge: [refuses(503)] })
  const trial = (await runJudged()).trialOf('agent')
  expect(trial).toMatchObject({ codes: ['verifier_failed'], score: null, outcome: 'infrastructure_error' })
  expect(trial.result!.verifier_results.map(({ score }) => score)).toEqual([1, null])
})

test('a refused key stops the Job and names the variable', async () => {
  const { requests } = await mockModels({ agent: [says('Hi')], judge: [refuses(401, `Bad ${MOCK_KEY}`)] })
  const { report } = await runJudged({}, 'attempts: 3, concurrency: 1,')
  expect(report.ending_reason).toContain('tone: The key was refused: check OPENAI_API_KEY')
  expect(JSON.stringify(report)).not.toContain(MOCK_KEY)
  expect(requests).toHaveLength(2)
})

test('a cancel while the judge is thinking keeps its calls in the spend', async () => {
  const { requests } = await mockModels({ agent: [says('Hi')], judge: [null] })
  const cancel = new AbortController()
  const running = runJudged({}, '', { signal: cancel.signal })
  await expect.poll(() => requests.length, { timeout: 20_000 }).toBe(2)
  cancel.abort()
  expect((await running).trialOf('agent')).toMatchObject({
    status: 'cancelled',
    usage: { verifiers: { calls: 1, calls_missing_cost: 1 } },
  })
})

test('a judge without its key is refused before an Agent spends', async () => {
  const { requests } = await mockModels({ agent: [says('Hi')] })
  await expect(runJudged({ keyVariable: 'UNSET_JUDGE_KEY' })).rejects.toThrow('set UNSET_JUDGE_KEY')
  expect(requests).toEqual([])
})

test('the pin covers the model, its settings and the rubric, but no address or price', () => {
  const pinOf = (changes: Partial<Judge>) => define({ ...judge, ...changes }).content_hash
  const changes = [
    { model: 'openai/other' },
    { temperature: 0 },
    { maxOutputTokens: 99 },
    { judge: 'Be strict.' },
    { criteria: judge.criteria.slice(1) },
    { simulated: true },
  ]
  expect(new Set([{}, ...changes].map(pinOf)).size).toBe(changes.length + 1)
  expect(pinOf({ endpoint: 'http://127.0.0.1:4001/v1', prices: undefined })).toBe(pinOf({}))
})

test.each([
  [{ model: undefined }, 'needs a `model`'],
  [{ criteria: [] }, 'needs `criteria`'],
  [{ human: 'Grade it.' }, 'needs exactly one of'],
])('a judge with %o is refused', async (changes, message) => {
  await mockModels({})
  await expect(runJudged(changes)).rejects.toThrow(`verifiers[1]: ${message}`)
})

test('a judge takes options and "cannot tell", and an option with no value is a label', async () => {
  const criteria: Judge['criteria'] = [
    { name: 'polite', description: '', options: 'yes/no' },
    { name: 'depth', description: '', range: [1, 5], words: { 5: 'Thorough' }, cannotTell: true },
    { name: 'topic', description: '', options: ['billing', 'shipping'] },
  ]
  const grade = (polite) =>
    says(JSON.stringify({ scores: { polite, depth: 'cannot tell', topic: 'Billing' } }))
  const { requests } = await mockModels({ judge: [grade('Yes'), grade(0.5)] })
  const { result } = await verify({ ...judge, criteria }, composeEvidence({}))
  expect(result).toMatchObject({ score: 1, scores: { polite: 1 }, labels: ['topic: billing'] })
  expect(requests[0].messages[0].content).toMatch(/"options":\["yes","no"\][^]*"meanings":\{"5":"Thorough"\}/)
  const { result: halfway } = await verify({ ...judge, criteria }, composeEvidence({}))
  expect(halfway).toMatchObject({ status: 'failed', error: expect.stringContaining('one of: yes, no') })
})
