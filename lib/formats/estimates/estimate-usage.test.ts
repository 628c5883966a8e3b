import { describe, expect, it } from 'vitest'
import { formatTotalCost } from '@/lib/domain/spend/format-amount'
import { loadPriceList } from '@/lib/domain/spend/price-list'
import { applyReportedTotals, sumUsage, UNREPORTED_CALL, usageOfCall } from '@/lib/domain/spend/usage'
import { estimateCall, estimateTotal } from './estimate-usage'

const prices = await loadPriceList()
const asking = (requested) => ({ prices, requested, ranAt: '2025-09-15T00:00:00Z' })
const TOKENS = { input_tokens: 100_000, cached_input_tokens: 40_000, output_tokens: 10_000 }
const call = (model, usage = {}) => ({ model, usage: { ...UNREPORTED_CALL, ...TOKENS, ...usage } })

// GPT-4o lists at $2.50, $1.25 and $10 for a million fresh, cached and output tokens.
const GPT_4O = 0.15 + 0.05 + 0.1

describe('one call', () => {
  it.each([
    ['gpt-4o', null],
    [null, 'openai/gpt-4o'],
    ['gpt-4o-2024-08-06', 'openai/gpt-4o'],
    ['gpt-4o', 'litellm_proxy/openai/gpt-4o'],
    ['gpt-4o', 'openai/gpt-5'],
  ])('answered by %s and asked of %s has the listed price', (answered, requested) => {
    expect(estimateCall(call(answered), asking(requested))).toBeCloseTo(GPT_4O, 10)
  })

  it.each([
    ['no model', call(null), null],
    ['an unlisted model', call('our-own-model'), 'openai/gpt-4o'],
    ['a model on your own machine', call('mistral-large'), 'ollama/mistral-large'],
    ['a mock', call('gpt-4o'), 'mockllm/gpt-4o'],
    ['no output count', call('gpt-4o', { output_tokens: null }), null],
    ['more cached tokens than input', call('gpt-4o', { input_tokens: 5 }), null],
  ])('has no estimate with %s', (_, made, requested) => {
    expect(estimateCall(made, asking(requested))).toBeNull()
  })
})

describe('an execution', () => {
  function total(made, reported = {}, requested = 'openai/gpt-4o') {
    const context = asking(requested)
    const calls = made.map((one) => ({ ...one, estimated_cost_usd: estimateCall(one, context) }))
    return estimateTotal(applyReportedTotals(sumUsage(made.map(usageOfCall)), reported), calls, context)
  }
  const silent = { model: 'gpt-4o', usage: UNREPORTED_CALL }

  it.each([
    ['$0.60 est.', [call('gpt-4o'), call('gpt-4o')], {}],
    ['$0.30 est.', [], TOKENS],
    ['$0.30 est.', [silent, silent], TOKENS],
    ['at least $0.30 est., 1 of 2 unpriced', [call('gpt-4o'), silent], {}],
    ['at least $0.30 est., 1 of 2 unpriced', [call('gpt-4o'), call('our-own-model')], {}],
    ['$5.30 est.', [call('gpt-4o', { cost_usd: 5 }), call('gpt-4o')], {}],
    ['unknown', [silent], {}],
    ['unknown', [silent, { ...silent, model: 'gpt-5' }], TOKENS],
  ])('reads "%s" (%#)', (text, calls, reported) => {
    expect(formatTotalCost(total(calls, reported))).toBe(text)
  })

  it('keeps and shows a reported cost', () => {
    const usage = total([call('gpt-4o')], { cost_usd: 0.07 })
    expect(usage).toMatchObject({ cost_usd: 0.07, estimated_cost_usd: expect.closeTo(GPT_4O, 10) })
    expect(formatTotalCost(usage)).toBe('$0.07')
  })

  it('prices a total at the base rate, though one prompt of that size would cost double', () => {
    const usage = total([], { input_tokens: 1_000_000, output_tokens: 0 }, 'google/gemini-2.5-pro')
    expect(usage.estimated_cost_usd).toBeCloseTo(1.25, 10)
  })
})
