import { expect, test } from 'vitest'
import { formatCauses } from './causes'

test('a Job with no causes is not taken for one with no low scores', () => {
  const none = { causes: [], without_suspects: [], failed_alike: [], habits: [], agents: [], partial: false }
  expect(formatCauses(none)).toMatch(/^No Trial of this Job failed or broke\.\n.*only measured.*even at 0\.$/)
})
