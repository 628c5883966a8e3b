import { expect, test } from 'vitest'
import { formatRescore } from './rescore'

test('a long list of changed verdicts is cut, so that the scores above it stay in sight', () => {
  const standing = (verdict, score) => ({ id: 'trl_1', status: 'succeeded', verdict, score })
  const change = { agent: 'a', task: 't', attempt: 1, from: standing('passed', 1), to: standing('failed', 0) }
  const rescore = {
    job_id: 'job_1',
    compared: 60,
    score_changes: 0,
    changes: Array(53).fill(change),
    refused: [],
  }
  const text = formatRescore(rescore, [0, 1], 'http://site')
  expect(text.match(/trl_1/g)).toHaveLength(50)
  expect(text).toContain('And 3 more.')
})
