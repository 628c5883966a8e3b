import { expect, test } from 'vitest'
import { UNREPORTED_RESULT } from '@/lib/domain/trial/unreported-result'
import { checkEnding } from './execution'

test.each([
  [{ stop_reason: 'agent_response' }, 'It ran to its end.'],
  [{ stop_reason: 'max_turns' }, 'Cut short: the Agent ran out of turns.'],
  [{ stop_reason: 'max_context' }, "Cut short: the model's context was full."],
  [{ stop_reason: 'max_context', error_code: 'verifier_failed' }, 'A Verifier broke, so there is no score.'],
])('the first check of %j', (ending, text) => {
  expect(checkEnding({ ...UNREPORTED_RESULT, ...ending }, 2, false).text).toBe(text)
})
