import { expect, it } from 'vitest'
import { scoredResult } from '@/lib/domain/scoring/verifier-result'
import { PERSON } from '@/test/compose/job'
import { isRandomSample } from './agent-grades'

/** The first 30 of 100 Trials are graded. */
function isRandom(scoreOf: (index: number) => number | null) {
  const all = Array.from({ length: 100 }, (_, index) => ({ id: `${index}`, score: scoreOf(index) }))
  const sent = {
    agent: 'agent',
    task: 'task',
    outcome: null,
    grade: scoredResult(PERSON, 1),
    sampled_from: 100,
  }
  return isRandomSample(
    all.slice(0, 30).map((trial) => ({ ...sent, ...trial })),
    all,
  )
}

it('judges whether Trials were picked by those that have a score', () => {
  expect(isRandom(() => null)).toBe(true)
  expect(isRandom((index) => (index < 40 ? Number(index % 10 > 0) : null))).toBe(true)
  expect(isRandom((index) => (index < 60 ? Number(index >= 30) : null))).toBe(false)
})
