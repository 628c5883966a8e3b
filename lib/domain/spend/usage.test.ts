import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { formatCost, formatTokens } from './format-amount'
import {
  agentUsageOfExecution,
  applyReportedTotals,
  costOf,
  mayHaveSpent,
  NO_USAGE,
  sumUsage,
  tokensOf,
  UNREPORTED_CALL,
  usageOfCall,
} from './usage'

const call = (cost_usd: number | null, estimated_cost_usd: number | null = null) =>
  usageOfCall({
    usage: { ...UNREPORTED_CALL, input_tokens: 100, output_tokens: 10, cost_usd },
    estimated_cost_usd,
  })
const shown = (...usages: (typeof NO_USAGE)[]) => formatCost(costOf(sumUsage(usages)))

describe('cost', () => {
  it('is a lower bound when a call left it out', () => {
    expect(sumUsage([call(0.02), call(0), call(null)])).toMatchObject({
      calls: 3,
      cost_usd: 0.02,
      calls_missing_cost: 1,
    })
    expect(shown(call(0.02), call(0), call(null))).toBe('at least $0.02')
  })

  it('is unknown, not zero, when no call reported it', () => {
    expect(shown(call(null))).toBe('unknown')
  })

  it('prefers what was reported to an estimate, and marks an estimate', () => {
    expect(shown(call(0.5, 0.7))).toBe('$0.50')
    expect(shown(call(0.5, 0.7), call(null, 0.7))).toBe('$1.20 est.')
    expect(shown(call(null, 0.7), call(null))).toBe('at least $0.70 est.')
  })

  it('never puts an estimate in the place of a cost that was reported', () => {
    expect(shown(call(0.68, 1.36), call(0.68, 1.36), call(null))).toBe('at least $1.36')
  })

  it('is the sum of its rows, however the calls are grouped', () => {
    const dollars = fc.option(fc.integer({ min: 0, max: 9 }), { freq: 2 })
    const rows = fc.array(fc.array(fc.tuple(dollars, dollars), { maxLength: 4 }), { maxLength: 4 })
    fc.assert(
      fc.property(rows, (drawn) => {
        const costs = drawn.flat().map(([reported, estimate]) => reported ?? estimate)
        const known = costs.filter((cost) => cost !== null)
        const total = sumUsage(drawn.map((row) => sumUsage(row.map((figures) => call(...figures)))))
        expect(costOf(total)).toEqual({
          value: known.length > 0 ? known.reduce((sum, cost) => sum + cost) : null,
          partial: known.length < costs.length,
          estimated: drawn.flat().some(([reported, estimate]) => reported === null && estimate !== null),
        })
      }),
      { seed: 1, numRuns: 500 },
    )
  })

  it('stays whole after a refused call, but not after one that timed out', () => {
    expect(shown(call(0.5), usageOfCall({ usage: UNREPORTED_CALL, http_status: 429 }))).toBe('$0.50')
    expect(shown(call(0.5), usageOfCall({ usage: UNREPORTED_CALL }))).toBe('at least $0.50')
  })

  it('is zero without calls only for a model-free Agent', () => {
    const unrecorded = agentUsageOfExecution(NO_USAGE, { modelFree: false })
    expect(shown(agentUsageOfExecution(NO_USAGE, { modelFree: true }))).toBe('$0.00')
    expect(shown(unrecorded)).toBe('unknown')
    expect(shown(unrecorded, call(0.5))).toBe('at least $0.50')
  })
})

describe('totals reported by a source', () => {
  it('win field by field', () => {
    const usage = applyReportedTotals(sumUsage([call(0.1), call(null)]), {
      input_tokens: 999,
      output_tokens: null,
    })
    expect(usage).toMatchObject({
      input_tokens: 999,
      output_tokens: 20,
      cost_usd: 0.1,
      calls_missing_cost: 1,
    })
  })

  it('make the tokens whole and leave the cost partial', () => {
    const total = sumUsage([applyReportedTotals(NO_USAGE, { input_tokens: 5, output_tokens: 5 }), call(0.5)])
    expect(formatTokens(tokensOf(total))).toBe('120')
    expect(formatCost(costOf(total))).toBe('at least $0.50')
  })
})

it('a lost execution may have spent, though no call is on record', () => {
  expect([NO_USAGE, { ...NO_USAGE, executions_unrecorded: 1 }].map(mayHaveSpent)).toEqual([false, true])
})
