import { expect, test } from 'vitest'
import { isSameModel } from './pins'

test.each([
  ['openai/gpt-4o', 'gpt-4o-2024-08-06', true],
  ['anthropic/claude-3-5-sonnet-latest', 'claude-3-5-sonnet-20241022', true],
  ['openrouter/anthropic/claude-sonnet-4.5', 'claude-sonnet-4-5-20250929', true],
  ['openrouter/qwen/qwen3:free', 'qwen/qwen3', true],
  ['bedrock/us.anthropic.claude-sonnet-4-20250514-v1:0', 'claude-sonnet-4-20250514', true],
  ['anthropic/claude-opus-4-5-20251101', 'anthropic--claude-4.5-opus', true],
  ['openai/gpt-4o', 'gpt-4o-mini-2024-07-18', false],
  ['openai/gpt-4o-2024-05-13', 'gpt-4o-2024-08-06', false],
  ['anthropic/claude-sonnet-4', 'claude-sonnet-4-5', false],
  ['openai/gpt-4', 'gpt-4.1', false],
])('%s answered by %s is the same model: %s', (requested, answered, same) => {
  expect(isSameModel(requested, answered)).toBe(same)
})
