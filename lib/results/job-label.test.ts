import { expect, it } from 'vitest'
import { labelJob, labelJobBriefly } from './job-label'

const run = (id, created_at, { commit, tags = [], name = 'nightly' } = {}) => ({
  id: `job_${id}`,
  name,
  created_at,
  tags,
  plan: commit ? { git: { commit: commit.repeat(40) } } : {},
})
const labels = (...jobs) => jobs.map((job) => labelJobBriefly(job, jobs))
const NOON = '2026-03-01T12:00:00.000Z'

it('names a run by its day, and by a tag or a commit that tells it apart', () => {
  expect(
    labels(
      run(1, '2026-02-28T23:00:00.000Z', { commit: 'a', tags: ['ci'] }),
      run(2, NOON, { commit: 'b', tags: ['ci'] }),
      run(3, NOON, { commit: 'b', tags: ['ci', 'v2'] }),
    ),
  ).toEqual(['Feb 28, aaaaaaa', 'Mar 1, bbbbbbb, job_2', 'Mar 1, v2'])
})

it('adds the year, the time or the id only where nothing else differs', () => {
  expect(labels(run(1, NOON), run(2, '2027-03-01T12:00:00.000Z'))).toEqual(['Mar 1 2026', 'Mar 1 2027'])
  expect(labels(run(1, NOON), run(2, '2026-03-01T12:05:00.000Z'))[1]).toBe('Mar 1 12:05 UTC')
  expect(labels(run(1, NOON), run(2, '2026-03-01T12:00:09.000Z'))[1]).toBe('Mar 1 12:00:09 UTC')
  expect(labels(run(1, NOON), run(2, NOON))).toEqual(['Mar 1, job_1', 'Mar 1, job_2'])
})

it('keeps the name where the Jobs have several', () => {
  const jobs = [run(1, NOON), run(2, '2026-03-02T12:00:00.000Z'), run(3, NOON, { name: 'other' })]
  expect(labels(...jobs)).toEqual(['nightly, Mar 1', 'nightly, Mar 2', 'other'])
  expect(labelJob(jobs[0], jobs.slice(0, 2))).toBe('nightly, Mar 1')
})
