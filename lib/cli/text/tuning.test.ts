import { expect, it } from 'vitest'
import { NO_USAGE } from '@/lib/domain/spend/usage'
import { tunedVersions } from '@/test/tuned-versions'
import { formatTuning } from './tuning'

function print(...versions: Parameters<typeof tunedVersions>) {
  const tuned = [{ ...tunedVersions(...versions), graded_under: 'audit', warning: null }]
  return formatTuning({ job_id: 'job_0', usage: NO_USAGE, tuned }, 'my.eval.ts')
}

it('calls a mistake new only if the version before got that Trial right', () => {
  expect(print([1, 1, 1], [1, 1, 0])).toMatch(/gets 1 Trial wrong.*new in this version.*job rescore/s)
  for (const before of [0, 'abstained', null] as const)
    expect(print([1, 1, before], [1, 1, 0])).not.toContain('new in this version')
})

it('counts every Trial that a version left out, and does not recommend one that scored none', () => {
  const text = print([1, 1, 1], ['abstained', 'abstained', 'abstained'])
  expect(text).toContain('Left out: 3 Trials where it abstained.')
  expect(text).not.toMatch(/wrong|job rescore/)
})

it('still says what an earlier version left out, since that can make it look the best', () => {
  expect(print([1, 1, 'abstained'], [1, 1, 0])).toContain('Version 1. Left out: 1 Trial where it abstained.')
})
