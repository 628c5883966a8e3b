import type { Protocol } from './protocol'
import { anthropicMessages } from './protocols/anthropic-messages'
import { gemini } from './protocols/gemini'
import { openAiChat } from './protocols/openai-chat'
import { openAiResponses } from './protocols/openai-responses'

export const PROTOCOLS: readonly Protocol[] = [openAiChat, openAiResponses, anthropicMessages, gemini]

/** The protocol whose calls are posted to such a path. */
export function findProtocol(path: string): Protocol | undefined {
  return PROTOCOLS.find((protocol) => protocol.path.test(path))
}
