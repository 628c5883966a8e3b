import { expect, test } from 'vitest'
import { formatRatio } from './sentence'

test.each([
  [0, 'under 0.001×'],
  [0.0004, 'under 0.001×'],
  [0.01, '0.01×'],
  [1.04, '1.04×'],
  [1.84, '1.8×'],
])('a ratio of %d reads "%s"', (ratio, text) => expect(formatRatio(ratio)).toBe(text))
