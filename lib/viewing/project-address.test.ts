import { expect, test } from 'vitest'
import { inProject } from './project-address'

test.each([
  ['/jobs', '/jobs?project=a+b'],
  ['/jobs?tab=trials#views', '/jobs?tab=trials&project=a+b#views'],
  ['?pair=x#differences', '?pair=x&project=a+b#differences'],
  ['/jobs?project=other', '/jobs?project=other'],
  ['#rubric', '#rubric'],
  ['https://elsewhere.test/', 'https://elsewhere.test/'],
])('%s becomes %s', (address, named) => expect(inProject(address, 'a b')).toBe(named))

test('without sign-in an address stays as it is', () => expect(inProject('/jobs', null)).toBe('/jobs'))
