import { describe, expect, it } from 'vitest'
import { NO_USAGE } from '@/lib/domain/spend/usage'
import { compareJobs } from '@/lib/results/compare/comparison'
import { reportComparison } from '@/lib/results/compare/report'
import { rankAgents } from '@/lib/results/ranking'
import { always, jobToCompare as job } from '@/test/compose/comparison'
import { withSeriesColors } from '../series-colors'
import { outcomeRows, stopReasonRows } from './endings'
import { hasHistory, history, runsOf } from './history'
import { latencyRows } from './latency'
import { passCurves } from './passes'
import { differenceRows, scoreRows } from './scores'
import { spendRows } from './spend'
import { tradeOff } from './trade-off'

function sourceOf(jobs, query = {}) {
  const [{ agents, pairs }] = compareJobs(jobs, query).benchmarks
  return { agents: withSeriesColors(agents), pairs, query }
}
const scoreHistory = (source) => history(runsOf(source), 'score')
const one = (agents, query = {}) => sourceOf([job('j', agents)], query)
const names = (marks) => marks.map(({ agent }) => agent.name)
const ends = ({ spans }) => spans.map(({ to }) => to)

describe('scores', () => {
  it('says how many Tasks a score lacks, draws none without a value, and keeps the tag in links', () => {
    const { rows } = scoreRows(
      one({ a: { scores: [1, 'error'] }, b: always('error', 2) }, { tag: 'hard' }),
      2,
    )
    expect(rows[0].detail).toMatch(/^1 of 2 Tasks/)
    expect(rows[0].href).toBe('/jobs/job_j?tab=trials&agent=a&tag=hard#views')
    expect(rows[1]).toMatchObject({ value: null, point: null, spans: [] })
  })

  it('draws differences around zero, with sign and verdict', () => {
    const { agents, pairs } = one({ base: always(0.5), up: always(1), down: always(0), same: always(0.5) })
    const { rows, axis } = differenceRows(agents, pairs, (key) => key)
    expect(rows.map(({ href, value, detail }) => [href, value, detail.split(' · ')[0]])).toEqual([
      ['job_j/up', '+50', 'Better'],
      ['job_j/down', '−50', 'Worse'],
      ['job_j/same', '0', 'Within noise'],
    ])
    expect(axis.domain[0]).toBe(-axis.domain[1])
  })

  it('joins an Agent across Jobs in the order they ran', () => {
    const earlier = { ...job('old', { a: always(0), b: always(1) }), created_at: '2026-01-01T00:00:00.000Z' }
    const { lines, x } = scoreHistory(sourceOf([job('new', { a: always(1) }), earlier]))
    expect(lines.map(({ points }) => points.map(({ y }) => y))).toEqual([[0, 1], [1]])
    expect(x.ticks.map(x.format)).toEqual(['Jan\u00a01', 'Mar\u00a01'])
  })

  it('breaks the line where the Tasks changed, in cost as in score', () => {
    const runs = runsOf(
      sourceOf([0.01, 0.02, 0.04].map((cost) => job(`${cost}`, { a: { ...always(1), cost } }))),
    )
    runs[2].tasks_changed = true
    const { lines, dividers, legend } = history(runs, 'cost')
    expect(lines.map(({ points }) => points.map(({ x }) => x))).toEqual([[0, 1], [2]])
    expect([dividers.at, legend[0].qualifier]).toEqual([[1.5], '$0.04'])
  })

  it('keeps an Agent off the line where it only repeats Trials that are drawn already', () => {
    const { agents, ...source } = sourceOf(['a', 'b', 'c'].map((name) => job(name, { a: always(1) })))
    const carried = agents.map((agent, index) => ({ ...agent, carried: [10, 10, 5][index] }))
    const { points } = scoreHistory({ ...source, agents: carried })
    expect(points.map(({ hollow }) => hollow)).toEqual([false, true, false])
  })

  it('gives in the legend the figure that an Agent went back to, though it was carried over', () => {
    const { agents, ...source } = sourceOf([1, 0, 1].map((score, at) => job(`${at}`, { a: always(score) })))
    const { points, legend } = scoreHistory({
      ...source,
      agents: agents.with(2, { ...agents[2], carried: 10 }),
    })
    expect([points[2].hollow, legend[0].qualifier]).toEqual([true, '100.0%'])
  })

  it('sees a history where an Agent ran again or days passed, and not among rivals of one day', () => {
    const first = job('first', { a: always(1) })
    const rival = job('rival', { b: always(0) })
    expect(hasHistory(sourceOf([first, rival]))).toBe(false)
    expect(hasHistory(sourceOf([first, job('again', { a: always(0) })]))).toBe(true)
    expect(hasHistory(sourceOf([first, { ...rival, created_at: '2026-01-01T00:00:00.000Z' }]))).toBe(true)
  })

  it('gives pass@k and pass^k for one pass in two attempts', () => {
    const source = one({ a: { scores: [[1, 0]] } })
    expect(passCurves(source, 'pass_at_k').points.map(({ y }) => y)).toEqual([0.5, 1])
    expect(passCurves(source, 'pass_hat_k').points.map(({ y }) => y)).toEqual([0.5, 0])
    expect(passCurves(source, 'pass_at_k').points.map(({ label }) => label)).toEqual([undefined, 'a'])
  })
})

describe('trade-offs', () => {
  const source = one({
    partial: { ...always(1, 3), cost: [0.02, 0, null] },
    unknown: { ...always(1, 3), cost: null },
    dear: { ...always(0.9, 3), cost: 0.5 },
    cheap: { ...always(0.5, 3), cost: 0.1 },
    beaten: { ...always(0.4, 3), cost: 0.2 },
  })

  it('keeps a lower bound off the frontier, and an unknown off the chart', () => {
    const { points, lines, undrawn } = tradeOff(source, 'cost')
    expect(names(lines[0].points)).toEqual(['cheap', 'dear'])
    expect(points[0]).toMatchObject({ bound: 'lower', ringed: false, qualifier: ' (at least)' })
    expect(points[0].facts).toContainEqual(['Cost per Trial', 'at least $0.0067, 1 of 3 unreported'])
    expect(undrawn.map(({ name }) => name)).toEqual(['unknown'])
  })

  it('marks an estimate on its point, or on the axis when all are estimates', () => {
    const priced = one({ a: { ...always(1), cost: 0.2 }, b: { ...always(0.5), cost: 0.1 } })
    const marks = () => {
      const { points, x } = tradeOff(priced, 'cost')
      return [x.title, ...points.map(({ qualifier }) => qualifier)]
    }
    priced.agents[0].cost_per_trial.estimated = true
    expect(marks()).toEqual(['Cost per Trial', ' (est.)', ''])
    priced.agents[1].cost_per_trial.estimated = true
    expect(marks()).toEqual(['Cost per Trial (est.)', '', ''])
  })

  it('crowns nobody when only one figure is exact', () => {
    expect(tradeOff({ ...source, agents: source.agents.slice(0, 3) }, 'cost').lines[0].points).toEqual([])
  })

  it('does not rank a total time against finer ones', () => {
    const timed = one({ a: always(1), b: { ...always(0.5), ms: 50 }, c: { ...always(0.2), ms: 20 } })
    timed.agents[0].latency.is_total = true
    expect(names(tradeOff(timed, 'latency').lines[0].points)).toEqual(['c', 'b'])
    expect(latencyRows(timed).rows[0].detail).toBe('total time · baseline')
  })
})

describe('spend', () => {
  function tokenRow(cached_input_tokens) {
    const source = one({ a: always(1, 2) })
    const usage = (input_tokens, output_tokens) => ({ ...NO_USAGE, calls: 1, input_tokens, output_tokens })
    Object.assign(source.agents[0], {
      tokens_per_trial: { value: 60, partial: false, estimated: false },
      spend_parts: {
        agent: { ...usage(100, 20), cached_input_tokens },
        failed: usage(8, 2),
        verifiers: usage(30, 10),
        environment: usage(6, 4),
      },
    })
    return spendRows(source, 'tokens').rows[0]
  }

  it('divides every part by the same Trials, and takes cached tokens out of the input', () => {
    expect(ends(tokenRow(60))).toEqual([20, 50, 60, 65, 85, 90])
    expect(tokenRow(60).value).toBe('60')
  })

  it('does not call input fresh when the cached share is unknown', () => {
    expect(tokenRow(null).facts).toContainEqual(['Input, cached share unknown', '50'])
  })

  it('draws points and no bars where costs span decades, each with its ratio', () => {
    const { rows, axis } = spendRows(
      one({ a: { ...always(1), cost: 1 }, b: { ...always(1), cost: 0.01 } }),
      'cost',
    )
    expect(axis.logarithmic).toBe(true)
    expect(rows[1]).toMatchObject({ spans: [], point: expect.closeTo(0.01), detail: '0.01×' })
  })

  it('draws a lower bound open, and an unknown not at all', () => {
    const agents = { a: { ...always(1, 2), cost: [0.04, null] }, b: { ...always(1, 2), cost: null } }
    expect(spendRows(one(agents), 'cost').rows).toMatchObject([
      { value: 'at least $0.02', detail: '1 of 2 unreported', atLeast: 0.02, spans: [{ open: true }] },
      { value: null, atLeast: undefined, spans: [] },
    ])
  })
})

describe('endings', () => {
  const agents = { a: { scores: [1, 0, 1, 'error'] } }

  it('shares out all Trials, and leads to each share', () => {
    const [row] = outcomeRows(one(agents)).rows
    expect(ends(row)).toEqual([0.75, 1])
    expect(row.spans[1].href).toContain('outcome=infrastructure_error')
    expect(stopReasonRows(one(agents)).rows[0].facts).toEqual([['None reported', '4', undefined]])
  })

  it("does not filter by a Trial's own outcome when one Verifier's is drawn", () => {
    expect(outcomeRows(one(agents, { verifier: 'check' })).rows[0].spans[1].href).toBeUndefined()
  })
})

describe('a Job that was capped after three of eight Tasks', () => {
  const whole = (name, cost) => job(name, { a: { scores: [1, 1, 1, 0, 0, 0, 0, cost > 0.01 ? 1 : 0], cost } })
  const capped = job('capped', { a: { scores: [1, 1, 1, ...always('cancelled', 5).scores], cost: 0.001 } })
  const jobs = [whole('cheap', 0.01), whole('dear', 0.02), capped]
  const jobsOf = (marks) => marks.map(({ agent }) => agent.job_id)

  it('is marked, and is no part of the line over time', () => {
    const { lines, points } = scoreHistory(sourceOf(jobs))
    expect(lines.map((line) => jobsOf(line.points))).toEqual([['job_cheap', 'job_dear']])
    expect(points.at(-1)).toMatchObject({ y: 1, hollow: true, label: 'partial' })
    expect(points.at(-1).facts).toContainEqual(['Score', '100.0% (3 of 8 Tasks)'])
  })

  it('neither joins the frontier nor takes another off it', () => {
    const { points } = tradeOff(sourceOf(jobs), 'cost')
    expect(jobsOf(points.filter(({ ringed }) => ringed))).toEqual(['job_cheap', 'job_dear'])
    expect(points.at(-1)).toMatchObject({ hollow: true, qualifier: ' (3 of 8 Tasks)' })
  })

  it('stands last, under a warning that the JSON has too', () => {
    const { agents, warnings } = reportComparison(compareJobs(jobs))
    expect(rankAgents(agents).map(({ job_id, partial }) => [job_id, partial])).toEqual([
      ['job_dear', false],
      ['job_cheap', false],
      ['job_capped', true],
    ])
    expect(warnings).toEqual([expect.stringMatching(/capped is partial.*3 of 8 Tasks/)])
  })
})
