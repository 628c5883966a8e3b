import { expect, it } from 'vitest'
import { compareJobs } from './comparison'
import { always, jobToCompare, type Played } from '@/test/compose/comparison'
import { describeTest, explainNoise } from './small-print'

const firstPair = (agents: Record<string, Played>) =>
  compareJobs([jobToCompare('job', agents)]).benchmarks[0].pairs[0]

it('states p, and the correction only where it changes p', () => {
  const agents = { base: always(0, 6), next: always(1, 6) }
  expect(describeTest(firstPair(agents))).toBe('Paired test: p = 0.031.')
  expect(describeTest(firstPair({ ...agents, other: always(0, 6) }))).toBe(
    'Paired test: p = 0.031, and p = 0.063 after allowing for several candidates.',
  )
  expect(describeTest(firstPair({ base: always(0, 20), next: always(1, 20) }))).toBe(
    'Paired test: p < 0.001.',
  )
})

it('says why an interval that leaves out 0 gives no winner', () => {
  const base = always(0, 6)
  expect(explainNoise(firstPair({ base, next: always(1, 6), other: base }))).toMatch(/this many candidates/)
  expect(explainNoise(firstPair({ base, next: { scores: [1, 1, 1, 1, 1, 0] } }))).toMatch(/too few Tasks/)
  expect(explainNoise(firstPair({ base, next: always(1, 6) }))).toBeNull()
  expect(explainNoise(firstPair({ base, next: base }))).toBeNull()
})
