import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readProviderUsage } from './provider-usage'
import { UNREPORTED_CALL } from './usage'

const chat = (completion_tokens: number, total_tokens?: number, more = {}) => ({
  prompt_tokens: 100,
  completion_tokens,
  total_tokens,
  ...more,
})
const reasoning = { completion_tokens_details: { reasoning_tokens: 900 } }
const claudeCache = { cache_read_input_tokens: 60, cache_creation_input_tokens: 20 }

test.each([
  ['OpenAI', chat(905, 1005, reasoning), [100, null, 905, 900]],
  ['xAI', chat(5, 1005, reasoning), [100, null, 905, 900]],
  ['xAI, with a long answer', chat(1000, 2000, reasoning), [100, null, 1900, 900]],
  ['xAI, without a total', chat(5, undefined, reasoning), [100, null, 905, 900]],
  ['Gemini', chat(5, 1005), [100, null, 905, 900]],
  ['Gemini, with no answer', { prompt_tokens: 100, total_tokens: 1000 }, [100, null, 900, null]],
  ['a total of 0', chat(5, 0), [100, null, 5, null]],
  ['DeepSeek', chat(5, 105, { prompt_cache_hit_tokens: 80 }), [100, 80, 5, null]],
  ['Together', chat(5, 105, { cached_tokens: 80 }), [100, 80, 5, null]],
  [
    'Mistral',
    chat(5, 105, { num_cached_tokens: 80, prompt_tokens_details: { cached_tokens: 0 } }),
    [100, 80, 5, null],
  ],
  ['a gateway that adds the cache', chat(5, 105, claudeCache), [100, 60, 5, null]],
  ['a gateway that leaves it apart', chat(5, 185, claudeCache), [180, 60, 5, null]],
  ['Anthropic', { input_tokens: 100, output_tokens: 5, ...claudeCache }, [180, 60, 5, null]],
  [
    'Responses',
    { input_tokens: 100, output_tokens: 5, input_tokens_details: { cached_tokens: 80 } },
    [100, 80, 5, null],
  ],
])('the input, cached, output and reasoning tokens of %s', (_name, raw, expected) => {
  const { input_tokens, cached_input_tokens, output_tokens, reasoning_tokens } = readProviderUsage(raw).usage
  expect([input_tokens, cached_input_tokens, output_tokens, reasoning_tokens]).toEqual(expected)
})

test('what makes no sense, or is too large to be stored, is unreported', () => {
  expect(readProviderUsage('none').usage).toEqual(UNREPORTED_CALL)
  expect(readProviderUsage({ prompt_tokens: 7.5, completion_tokens: 2 ** 53, cost: 1e200 }).usage).toEqual({
    ...UNREPORTED_CALL,
    input_tokens: 7,
  })
})

test('input and output add up to the total, wherever the reasoning is reported', () => {
  const tokens = fc.integer({ min: 1, max: 5000 })
  fc.assert(
    fc.property(tokens, tokens, fc.boolean(), fc.boolean(), (answer, thought, isInside, isNamed) => {
      const details = isNamed ? { reasoning_tokens: thought } : {}
      const { usage } = readProviderUsage(
        chat(answer + (isInside ? thought : 0), 100 + answer + thought, details),
      )
      expect([usage.input_tokens, usage.output_tokens]).toEqual([100, answer + thought])
    }),
    { seed: 1 },
  )
})
