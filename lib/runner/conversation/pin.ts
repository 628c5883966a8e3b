import { digestOfValue } from '@/lib/domain/values/hash'
import type { CodePins } from '../plan'
import type { ConversationSettings } from './environment'
import { CUSTOMER_PROMPT } from './prompt'

/** By value, because the source of an Environment does not show a model that a variable names. */
export function pinConversation({ customer, maxReplies }: ConversationSettings, pins: CodePins): string {
  const { model, instructions, simulated, temperature, maxOutputTokens, extraBody } = customer
  const server = typeof customer.endpoint === 'function' ? pins.setup() : undefined
  const settings = { model, instructions, simulated, temperature, maxOutputTokens, extraBody }
  return digestOfValue({ ...settings, server, maxReplies, prompt: CUSTOMER_PROMPT })
}
