import { objectsIn } from '@/lib/values/json'
import { assistantMessage } from '@/lib/wire/conversation'
import type { CallRequest, PricedAnswer } from './model'

/** A judge has no limit on turns that would end it. */
const MAX_CONTINUATIONS = 10

function join(first: PricedAnswer, next: PricedAnswer): PricedAnswer {
  const text = first.text + next.text
  const provider_parts = [first, next].flatMap(({ message }) => objectsIn(message.provider_parts))
  return { ...next, text, message: { ...assistantMessage(text, next.toolCalls), provider_parts } }
}

/** Anthropic pauses a turn in which it runs tools of its own for long. Sent back as it is, the turn goes on. */
export async function askThroughPauses(
  ask: (request: CallRequest) => Promise<PricedAnswer>,
  request: CallRequest,
): Promise<PricedAnswer> {
  let answer = await ask(request)
  for (let count = 0; answer.finishReason === 'pause_turn' && count < MAX_CONTINUATIONS; count += 1)
    answer = join(answer, await ask({ ...request, messages: [...request.messages, answer.message] }))
  return answer
}
