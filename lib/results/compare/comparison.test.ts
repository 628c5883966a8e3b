import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { always, jobToCompare as job } from '@/test/compose/comparison'
import { findCaveats } from './caveats'
import { compareJobs } from './comparison'
import { describePair, describeRatios, labelPair } from './sentence'
import { paretoFrontier } from './frontier'

const first = (jobs, query = {}) => compareJobs(jobs, query).benchmarks[0]
const named = (pairs) =>
  pairs.map((pair) => `${pair.candidate_job_id}/${pair.candidate} v ${pair.baseline_job_id}/${pair.baseline}`)

function sentences(jobs) {
  const comparison = compareJobs(jobs)
  const pairs = [...comparison.benchmarks.flatMap((benchmark) => benchmark.pairs), ...comparison.across]
  return pairs.map((pair) => describePair(pair, labelPair(comparison, pair)))
}

it('lets no score on a Task that is left out sway a verdict', () => {
  const extra = { scores: [...always(1).scores, 100] }
  const { pairs, agents } = first([job('old', { a: extra }), job('new', { a: always(0) })])
  expect(pairs).toMatchObject([{ verdict: 'worse', score_range: [0, 1] }])
  expect(agents[0].score_range).toEqual([0, 1])
})

it('warns where counting an error as 0 can raise a mean', () => {
  const comparison = compareJobs([job('j', { a: { scores: [-5, -5] }, b: { scores: [-8, 'error'] } })])
  expect(findCaveats(comparison, comparison.benchmarks[0])).toContainEqual({
    tone: 'warning',
    text: expect.stringContaining('under 0'),
  })
})

describe('pairing', () => {
  const both = { a: always(0), b: always(1) }
  const jobs = [job('old', both), job('new', { b: always(1), a: always(1) })]

  it("takes the first Job's first Agent as the baseline", () => {
    expect(named(first([job('one', both), job('two', { c: always(1) })]).pairs)).toEqual([
      'job_one/b v job_one/a',
      'job_two/c v job_one/a',
    ])
  })

  it('pairs name by name where the Jobs hold the same Agents', () => {
    expect(named(first(jobs).pairs)).toEqual(['job_new/b v job_old/b', 'job_new/a v job_old/a'])
    expect(named(first(jobs, { baseline: 'new' }).pairs)).toEqual([
      'job_old/a v job_new/a',
      'job_old/b v job_new/b',
    ])
  })

  it('sets all against an Agent that is named, with or without its Job', () => {
    const baselines = (baseline) =>
      first(jobs, { baseline }).pairs.map((pair) => [pair.baseline_job_id, pair.baseline])
    expect(baselines('b')).toEqual(Array(3).fill(['job_old', 'b']))
    expect(baselines('job_ne/b')).toEqual(Array(3).fill(['job_new', 'b']))
  })

  it.each(['c', 'job_', 'old/c', ''])('refuses the baseline "%s" and lists the Agents', (baseline) => {
    expect(() => compareJobs(jobs, { baseline })).toThrow('("a", "b")')
  })

  it('corrects among the candidates of one baseline, and reports p as it was', () => {
    const [low, high] = [always(0, 6), always(1, 6)]
    expect(first([job('j', { a: low, b: high, c: high })]).pairs).toMatchObject(
      Array(2).fill({ p_value: 0.03125, p_adjusted: 0.0625, verdict: 'within_noise' }),
    )
    const byName = first([job('old', { a: high, b: high }), job('new', { a: low, b: low })])
    expect(byName.pairs).toMatchObject(Array(2).fill({ p_adjusted: 0.03125, verdict: 'worse' }))
  })
})

describe('like with like', () => {
  it('compares nine Tasks when one of ten changed', () => {
    const jobs = [job('old', { a: always(0) }), job('new', { a: always(1) }, { edited: [3] })]
    expect(first(jobs)).toMatchObject({
      left_out: [{ name: 't3', differs: ['verifiers'] }],
      pairs: [{ shared_tasks: 9, left_out: ['t3'], verdict: 'better' }],
    })
    expect(first(jobs, { match: 'name' })).toMatchObject({
      left_out: [],
      mismatched: [{ name: 't3' }],
      pairs: [{ shared_tasks: 10 }],
    })
  })

  it("keeps a pair's Tasks when a third Job lacks them", () => {
    const jobs = [job('x', { a: always(0) }), job('y', { b: always(1) }), job('z', { c: always(1, 4) })]
    expect(first(jobs)).toMatchObject({ shared_tasks: 4, pairs: [{ shared_tasks: 10 }, { shared_tasks: 4 }] })
  })

  it('gives each Benchmark its own verdict', () => {
    const on = (benchmark, name, score) => job(name, { a: always(score) }, { benchmark })
    const { benchmarks, across } = compareJobs([
      on('x', 'x1', 0),
      on('y', 'y1', 1),
      on('x', 'x2', 1),
      on('y', 'y2', 0),
    ])
    expect(benchmarks).toMatchObject([
      { name: 'x', pairs: [{ verdict: 'better' }] },
      { name: 'y', pairs: [{ verdict: 'worse' }] },
    ])
    expect(across).toEqual([])
  })

  it('finds Jobs on two Benchmarks not comparable with each other', () => {
    const both = { a: always(0), b: always(1) }
    const jobs = [job('x', both, { benchmark: 'x' }), job('y', both, { benchmark: 'y' })]
    expect(compareJobs(jobs)).toMatchObject({
      benchmarks: Array(2).fill({ pairs: [{ candidate: 'b', verdict: 'better' }] }),
      across: Array(2).fill({ verdict: 'not_comparable' }),
    })
    expect(compareJobs(jobs, { baseline: 'a' }).across).toEqual([])
  })

  it('keeps Jobs together when their Benchmark was only renamed', () => {
    const renamed = job('new', { a: always(1) })
    renamed.plan.benchmark.name = 'other'
    expect(first([job('old', { a: always(0) }), renamed]).pairs).toMatchObject([{ verdict: 'better' }])
  })
})

describe('unknown stays unknown', () => {
  it('leaves a partly reported cost off the frontier and out of the ratio', () => {
    const { agents, pairs } = first([
      job('j', {
        dear: { scores: [1, 1, 1], cost: 0.5 },
        patchy: { scores: [1, 1, 1], cost: [0.02, 0, null] },
        cheap: { scores: [1, 0, 0], cost: 0.1, ms: 50 },
        beaten: { scores: [1, 0, 0], cost: 0.2 },
      }),
    ])
    expect(paretoFrontier(agents, 'cost').map(({ name }) => name)).toEqual(['cheap', 'dear'])
    expect(pairs.slice(0, 2).map(describeRatios)).toEqual([
      '1× the median latency',
      '0.2× the cost and 0.5× the median latency',
    ])
  })

  it('gives no ratio for a latency too short to measure', () => {
    const { pairs } = first([job('j', { slow: { scores: [1], ms: 1 }, instant: { scores: [1], ms: 0 } })])
    expect(pairs[0].latency_ratio).toBeNull()
  })

  it('leaves errors out of the score, and warns where counting them would change the order', () => {
    const jobs = (other) => [
      job('j', { flaky: { scores: [1, 'error', 'error', 'error'] }, steady: { scores: other } }),
    ]
    expect(first(jobs([1, 1, 0, 0]))).toMatchObject({
      errors_change_order: true,
      agents: [
        { score: 1, score_errors_as_zero: 0.25, tasks_lacking: 3 },
        { score: 0.5, tasks_lacking: 0 },
      ],
      pairs: [{ shared_tasks: 1, left_out: ['t1', 't2', 't3'], tasks_without_value: 3 }],
    })
    expect(first(jobs([0, 0, 0, 0])).errors_change_order).toBe(false)
  })
})

it('words each verdict', () => {
  const others = { better: always(1), level: { scores: [1, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.25] } }
  const short = { few: { scores: [1, 1, ...always('error', 8).scores] }, none: always('error') }
  const apart = job('far', { far: always(1) }, { benchmark: 'far' })
  expect(sentences([job('j', { base: always(0.5), ...others, worse: always(0), ...short }), apart])).toEqual([
    expect.stringMatching(
      /^better is better than base.* 50 points \(26 to 57\).* 10 shared.* 10 wins, 0 losses/,
    ),
    expect.stringMatching(/can't tell level and base.* 3 points \(−18 to 23\).* 10 shared.* 1 win, 1 loss/),
    expect.stringMatching(
      /^worse is worse than base.* 50 points \(26 to 57\).* 10 shared.* 0 wins, 10 losses/,
    ),
    expect.stringMatching(/^Too few.* few and base.* 2 wins, 0 losses.* 2 shared.* needs 6/),
    expect.stringMatching(/^No Task has a score.* none and base/),
    expect.stringMatching(/^far and base .*no Task in common/),
  ])
})

describe('whatever the scores', () => {
  const attempt = fc.oneof(
    fc.constantFrom(0, 1, 'error' as const),
    fc.double({ min: 0, max: 1, noNaN: true }),
  )
  const task = fc.array(attempt, { minLength: 1, maxLength: 3 })
  const jobs = fc
    .array(fc.tuple(task, task), { minLength: 1, maxLength: 12 })
    .map((rows) => job('j', { a: { scores: rows.map(([a]) => a) }, b: { scores: rows.map(([, b]) => b) } }))

  it('shuffling changes no score, interval or verdict', () => {
    const shuffle = (items) => fc.shuffledSubarray([...items], { minLength: items.length })
    const cases = jobs.chain((one) => fc.tuple(fc.constant(one), shuffle(one.trials), shuffle(one.tasks)))
    fc.assert(
      fc.property(cases, ([one, trials, tasks]) => {
        expect(first([{ ...one, trials, tasks }])).toEqual(first([one]))
      }),
      { seed: 1 },
    )
  })

  it('swapping the sides flips only the sign', () => {
    const opposite = { better: 'worse', worse: 'better' }
    fc.assert(
      fc.property(jobs, (one) => {
        const [[pair], [swapped]] = [first([one]).pairs, first([one], { baseline: 'b' }).pairs]
        const minus = (value) => expect.closeTo(-value, 12)
        expect(swapped).toMatchObject({
          delta: pair.delta === null ? null : minus(pair.delta),
          interval: pair.interval?.toReversed().map(minus) ?? null,
          p_value: pair.p_value,
          wins: pair.losses,
          losses: pair.wins,
          verdict: opposite[pair.verdict] ?? pair.verdict,
        })
      }),
      { seed: 1 },
    )
  })
})
