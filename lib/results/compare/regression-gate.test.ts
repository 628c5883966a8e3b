import { expect, it } from 'vitest'
import { always, jobToCompare as job } from '@/test/compose/comparison'
import { compareJobs } from './comparison'
import { judgeGate } from './regression-gate'

const gate = (jobs, minCoverage = 0.9) => judgeGate(jobs, compareJobs(jobs), minCoverage).failures
const against = (baseline, candidate, benchmark = {}) => [
  job('old', { a: baseline }),
  job('new', { b: candidate }, benchmark),
]
const startingWith = (...first) => ({ scores: [...first, ...always(1, 10 - first.length).scores] })
const MUST_PASS = { tags: { 0: ['must-pass'] } }

it('passes a candidate that is better or within noise', () => {
  expect(gate(against(always(0), always(1)))).toEqual([])
  expect(gate(against(always(1), startingWith(0)))).toEqual([])
})

it.each([
  ['b is worse than a', against(always(1), always(0))],
  ['Too few Tasks', against(always(0, 5), always(1, 5))],
  ['No Task has a score from both', against(always(1), always('error'))],
  ['no Task in common', against(always(1), always(1), { benchmark: 'other' })],
  ['no pair of Agents', [job('alone', { a: always(1) })]],
])('fails with "%s", whatever the coverage asked', (reason, jobs) => {
  expect(gate(jobs, 0)).toEqual([expect.stringContaining(reason)])
})

it.each([
  ['the candidate met errors', against(always(1), startingWith('error', 'error'))],
  ['the baseline met errors', against(startingWith('error', 'error'), always(1))],
  ['Tasks were edited', against(always(1), always(1), { edited: [0, 1] })],
  ['Tasks were not run', against(always(1), always(1, 8))],
])('fails for low coverage where %s', (_, jobs) => {
  expect(gate(jobs)).toEqual([
    'b and a can be compared on only 8 of 10 Tasks, and --min-coverage asks for 90.0%.',
  ])
  expect(gate(jobs, 0.8)).toEqual([])
})

it('wants every decided attempt at a must-pass Task to pass, even where the Task was edited', () => {
  expect(gate(against(always(1), startingWith([1, 'error']), MUST_PASS))).toEqual([])
  expect(gate(against(always(1), startingWith([1, 0]), { ...MUST_PASS, edited: [0] }))).toEqual([
    'b failed the must-pass Task "t0" in 1 of 2 attempts.',
  ])
  expect(gate(against(always(1), startingWith('error'), MUST_PASS))).toEqual([
    'b has no attempt that passed or failed on the must-pass Task "t0".',
  ])
})

it('names the missing minimum where a must-pass Task was only measured', () => {
  const [old, changed] = against(always(1), always(1), MUST_PASS)
  const trials = changed.trials.map((trial) => ({ ...trial, verdict: 'measured' }))
  expect(gate([old, { ...changed, trials }])).toEqual([
    expect.stringMatching(/only measured on .*"t0".*`minimum`/),
  ])
})

it("does not hold the baseline's must-pass failure against the candidate", () => {
  expect(gate([job('j', { a: startingWith(0), b: always(1) }, MUST_PASS)])).toEqual([])
})

it('fails within noise where five Tasks of 60 go from three passes to none, and names them', () => {
  const play = (broken) => ({
    scores: Array.from({ length: 60 }, (_, i) => Array(3).fill(Number(i >= broken))),
  })
  const jobs = against(play(0), play(5))
  const comparison = compareJobs(jobs)
  expect(comparison.benchmarks[0].pairs).toMatchObject([{ verdict: 'within_noise', p_value: 0.0625 }])
  expect(judgeGate(jobs, comparison, 0.9)).toMatchObject({
    failures: [expect.stringContaining('t0, t1, t2, t3 and t4 regressed')],
    pairs: [{ p_value: 3.125e-7, passed: false }],
  })
})

it('pairs an Agent with its namesake, whichever Job ran a subset', () => {
  const whole = job('whole', { strong: always(1), weak: always(0) })
  for (const part of [job('part', { weak: always(0) }), job('part', { strong: always(1) })])
    expect([gate([whole, part]), gate([part, whole])]).toEqual([[], []])
})

it('fails where an Agent took the place of another, and so has no verdict', () => {
  const old = job('old', { kept: always(1), large: always(1) })
  expect(gate([old, job('new', { kept: always(1), small: always(0) })])).toEqual([
    expect.stringContaining('small took the place of large'),
  ])
  expect(gate([old, job('new', { kept: always(1), large: always(1), small: always(0) })])).toEqual([])
})

it("fails where five Tasks of 60 now break a Verifier, but not for one that does, or a provider's errors", () => {
  function play(name, lost, error_code) {
    const scores = Array.from({ length: 60 }, (_, i) => Array(3).fill(i < lost ? 'error' : 1))
    const made = job(name, { a: { scores } })
    const trials = made.trials.map((trial) => (trial.score === null ? { ...trial, error_code } : trial))
    return { ...made, trials }
  }
  const [whole, broken] = [play('old', 0, null), play('new', 5, 'verifier_failed')]
  expect(gate([whole, broken])).toEqual([expect.stringMatching(/A Verifier broke .*: t0, t1, t2, t3 and t4/)])
  expect(gate([play('old', 5, 'verifier_failed'), broken])).toEqual([])
  expect(gate([whole, play('new', 1, 'verifier_failed')])).toEqual([])
  expect(gate([whole, play('new', 5, 'provider_unavailable')])).toEqual([])
})
