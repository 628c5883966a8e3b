import { expect, it } from 'vitest'
import { findRubricProblems, scoreRubric } from './rubric'

const criteria = [
  { name: 'clarity', description: '', weight: 2, min_score: 1, max_score: 5 },
  { name: 'accuracy', description: '', weight: 1, min_score: 0, max_score: 1 },
]

it('scores the weighted mean of the normalised criteria', () => {
  expect(scoreRubric(criteria, { clarity: 4, accuracy: 1 })).toBeCloseTo(0.8333, 4)
})

it('accepts the ends of a range and fractions', () => {
  expect(findRubricProblems(criteria, { clarity: 5, accuracy: 0.25 })).toEqual({})
})

it.each([0, 5.01, NaN, '3'])('refuses %s rather than clamping it', (clarity) => {
  expect(findRubricProblems(criteria, { clarity, accuracy: 1 })).toEqual({
    clarity: 'must be a number from 1 to 5',
  })
})

it('names missing and unknown criteria', () => {
  expect(findRubricProblems(criteria, { clarity: 1, tone: 1 })).toEqual({
    accuracy: 'needs a value from 0 to 1',
    tone: 'is not in the rubric',
  })
})
