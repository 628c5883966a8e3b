import { expect, test } from 'vitest'
import { mockModels, refuses, says } from '@/test/mocks/model'
import { runEval } from '@/test/run-eval'

const AGENT = `agents: [{ name: 'agent', modelFree: true, harness: () => ({ output: 'Hi' }) }]`
const SCORING = `{ name: 'half', minimum: 0.5, check: () => ({ score: 0.5, feedback: 'Half right.' }) }`
const JUDGE = `judge: 'Read it.', model: 'openai/judge', labels: { rude: 'It is rude.', terse: 'It is terse.' }`

async function runWith(diagnostic: string) {
  const { trialOf } = await runEval(`${AGENT}, verifiers: [{ name: 'extra', ${diagnostic} }, ${SCORING}]`)
  const trial = trialOf('agent')
  return {
    trial,
    extra: trial.result!.verifier_results.find(({ verifier_name }) => verifier_name === 'extra'),
  }
}

test.each([
  ['check: () => false', null, { status: 'succeeded', score: 0, passed: false }],
  [`check: () => { throw new Error('Oops') }`, null, { status: 'failed' }],
  ['check: () => process.exit(1)', null, { status: 'failed' }],
  [`check: () => ({ labels: [' too  short', 'too short'] })`, null, { score: null, labels: ['too short'] }],
  [JUDGE, says('{"scores": {}, "labels": ["terse"]}'), { status: 'succeeded', labels: ['terse'] }],
  [JUDGE, says('{"scores": {}, "labels": ["made up"]}'), { status: 'failed' }],
  [JUDGE, says('{"abstain": true}'), { status: 'abstained' }],
  [JUDGE, refuses(401), { status: 'failed' }],
])(
  'a Verifier of weight 0 is recorded, and the Trial ends as without it: %s %#',
  async (code, reply, result) => {
    if (reply) await mockModels({ judge: [reply] })
    const { trial, extra } = await runWith(`weight: 0, ${code}`)
    expect(extra).toMatchObject(result)
    expect(trial).toMatchObject({
      status: 'succeeded',
      score: 0.5,
      verdict: 'passed',
      outcome: 'scored',
      error_code: null,
      reason: 'Half right.',
    })
  },
)

test('a judge that scores can label too, and is told its labels', async () => {
  const { requests } = await mockModels({ judge: [says('{"scores": {"kind": 1}, "labels": ["rude"]}')] })
  const { trial, extra } = await runWith(`${JUDGE}, criteria: [{ name: 'kind', description: '' }]`)
  expect([trial.score, extra?.labels]).toEqual([0.75, ['rude']])
  expect(requests[0].messages[0].content).toContain('It is terse.')
})

test.each([
  [`weight: -1, check: () => true`, 'weight'],
  [JUDGE, 'weight: 0'],
  [`weight: 0, human: 'Grade.', criteria: [{ name: 'a', description: '' }]`, 'review request'],
  [`check: () => true, labels: { a: 'b' }`, 'for a `judge`'],
])('refuses %s', async (diagnostic, advice) => {
  await expect(runWith(diagnostic)).rejects.toThrow(advice)
})
