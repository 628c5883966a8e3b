import type { Utterance } from '@/lib/contracts/conversation'
import type { Message } from '@/lib/domain/trial/episode'

const END_MARK = '[END]'
/** Models change its case, and set it in Markdown. */
const WRITTEN_END_MARK = /(\*{0,2}|`)\\?\[ ?end ?\\?\]\1/gi

/** It enters the Environment's pin, so a change of wording keeps old and new Jobs apart. */
export const CUSTOMER_PROMPT = {
  role: [
    'You play a customer who is talking to an agent. Your brief is below.',
    'Write only your next message, as that customer would type it. Never speak for the agent, and never mention the brief.',
    'Give a detail when the talk calls for it, not all at once. If you are asked for something that the brief does not hold, say that you do not know.',
    `Once you have what you came for, or it is clear that you will not get it, close your message with ${END_MARK}. Do not close while you wait for the agent to do something.`,
  ].join('\n'),
  /** Providers want the first message after the system's to be a user's. */
  cue: '(The conversation begins. You speak first.)',
}

/** To the customer's model, the Agent is the user. */
export function messagesForCustomer(briefing: string, conversation: readonly Utterance[]): Message[] {
  return [
    { role: 'system', content: `${CUSTOMER_PROMPT.role}\n\n${briefing}` },
    { role: 'user', content: CUSTOMER_PROMPT.cue },
    ...conversation.map(({ speaker, text }) => ({
      role: speaker === 'customer' ? 'assistant' : 'user',
      content: text,
    })),
  ]
}

export function readCustomer(answer: string): { text: string; ends: boolean } {
  const text = answer.replace(WRITTEN_END_MARK, '')
  return { text: text.trim(), ends: text !== answer }
}
