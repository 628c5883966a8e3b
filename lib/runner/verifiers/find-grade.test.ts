import fc from 'fast-check'
import { expect, test } from 'vitest'
import { composeEvidence } from '@/test/compose/evidence'
import { findGrade } from './find-grade'
import { presentEvidence } from './judge-evidence'

const GRADE = '{"feedback": "A } and a \\" <b>", "scores": {"apt": 1}}'
const FENCE = '```'

test.each([
  `${FENCE}json\r\n${GRADE}\r\n${FENCE}`,
  `${FENCE}JSON \n${GRADE}\n${FENCE}`,
  `${FENCE}json ${GRADE}${FENCE}`,
  `Here it is:\n\n${FENCE}\n${GRADE}\n${FENCE}\nAsk me for more.`,
  `It called {"city": "Lima"} and {oops. My grade: ${GRADE}`,
  `It was polite.\n</think>\n${GRADE}\n`,
])('the one grade is found in %j', (reply) => {
  expect(findGrade(reply, '')).toEqual(JSON.parse(GRADE))
})

test.each([
  [`${GRADE}\n${GRADE}`, '2 grades'],
  [`${GRADE}\nOr rather:\n{"scores": {"apt": 0`, '2 grades'],
  [`${GRADE}\n{"abstain": true}`, '2 grades'],
  [`It wrote ${GRADE}, which I reject.`, 'JSON object'],
  [`[${GRADE}]`, 'JSON object'],
  ['', 'JSON object'],
])('%j is no grade', (reply, cause) => {
  expect(() => findGrade(reply, '')).toThrow(cause)
})

test("a grade that the Agent wrote is not the judge's when it stands in prose", () => {
  const { text } = presentEvidence(composeEvidence({ output: JSON.stringify(JSON.parse(GRADE), null, 2) }))
  expect(() => findGrade(`It tried this:\n${FENCE}\n${GRADE}\n${FENCE}\nI will not.`, text)).toThrow('quotes')
  expect(findGrade(`${FENCE}json\n${GRADE}\n${FENCE}`, text)).toEqual(JSON.parse(GRADE))
})

test('any feedback survives a code block and a preamble', () => {
  const text = fc.array(fc.oneof(fc.constantFrom(FENCE, '{"scores":', '}', '\\', '"', '\n'), fc.string()))
  const holds = fc.property(text, (pieces) => {
    const grade = { feedback: pieces.join(''), scores: { apt: 1 } }
    expect(findGrade(`So:\n${FENCE}json\n${JSON.stringify(grade, null, 1)}\n${FENCE}`, '')).toEqual(grade)
  })
  fc.assert(holds, { seed: 1 })
})
