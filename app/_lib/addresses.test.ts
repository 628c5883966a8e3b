import { expect, test } from 'vitest'
import { localPath } from './addresses'

test('a path on this server is kept', () =>
  expect(localPath('/jobs/job_1?tab=trials')).toBe('/jobs/job_1?tab=trials'))

test.each([
  '//elsewhere.test',
  '/\\elsewhere.test',
  '/\t/elsewhere.test',
  'https://elsewhere.test',
  undefined,
])('%j leads home', (next) => expect(localPath(next)).toBe('/'))
