import type { Message } from '@/lib/domain/trial/episode'
import { type MockReply, says } from './model'

/** Each call costs this. */
const SCAN_CALL_USD = 0.25

export function stageOf({ messages }: { messages: Message[] }): 'read' | 'name' | 'assign' {
  const evidence = String(messages[1]?.content)
  return /^kind: /m.test(evidence) ? 'assign' : /^account: /m.test(evidence) ? 'name' : 'read'
}

/**
 * Does what the Trial's answer says, which has the form "I am WORD today.". `fine` is a no, `invented` cites what is
 * not there, and any other word is a yes, whose account and kind are that word. No kind is named for `rare`.
 */
export function scanFor(request: { messages: Message[] }): MockReply {
  const evidence = String(request.messages[1]?.content)
  const reply = (answer: object) =>
    says(JSON.stringify(answer), { usage: { prompt_tokens: 10, completion_tokens: 1, cost: SCAN_CALL_USD } })
  const accounts = Array.from(evidence.matchAll(/^account: "(\w+)"/gm), ([, word]) => word)
  const kinds = [...new Set(accounts)].filter((word) => word !== 'rare').sort()
  if (stageOf(request) === 'assign') return reply({ kind: kinds[0] ?? 'none of these' })
  if (stageOf(request) === 'name')
    return reply({ kinds: kinds.map((name) => ({ name, description: 'So.' })) })
  const [quote = '', word] = /I am (\w+) today/.exec(evidence) ?? []
  const citations = [{ record: 1, quote: word === 'invented' ? 'I never wrote this' : quote }]
  return reply({ citations, explanation: word, answer: word === 'fine' ? 'no' : 'yes' })
}
