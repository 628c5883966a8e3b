import type { HarnessEnvironment, Tool } from '@/lib/contracts/harness'
import { type Message, REPLY_ACTION } from '@/lib/domain/trial/episode'
import { toText } from '@/lib/values/json'

/** For an Agent whose plain words go to the customer, and which so needs no tool to speak. */
export function toolsBesideReply({ tools }: HarnessEnvironment): Tool[] {
  return tools.filter(({ name }) => name !== REPLY_ACTION)
}

/** Says the text to the customer, and gives their answer as the next message. */
export async function relayToCustomer(environment: HarnessEnvironment, text: string): Promise<Message> {
  const { observation } = await environment.step(REPLY_ACTION, { message: text })
  return { role: 'user', content: toText(observation) }
}
