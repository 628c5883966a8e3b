import type { Message } from '@/lib/domain/trial/episode'
import { toText } from '@/lib/domain/values/json'
import type { HarnessContext, HarnessResult, Tool } from '@/lib/sdk/harness'
import { relayToCustomer, toolsBesideReply } from '../conversation/relay'
import { parseArguments } from '../models/parse-arguments'

const FINISH: Tool = {
  name: 'finish',
  description: 'Stop working on the task, and give your final answer.',
  parameters: { type: 'object', properties: { summary: { type: 'string' } }, required: ['summary'] },
}

/** Trialbook's own Harness: ask the model, take the actions that it asks for, and tell it what came of them. */
export async function nativeLoop(
  { input, agent, environment }: HarnessContext,
  { isConversation }: { isConversation: boolean },
): Promise<HarnessResult> {
  const actions = isConversation ? toolsBesideReply(environment) : environment.tools
  // It is for the customer to end a conversation.
  const offersFinish =
    !isConversation && actions.length > 0 && !actions.some(({ name }) => name === FINISH.name)
  const tools = offersFinish ? [...actions, FINISH] : actions
  const messages: Message[] = [{ role: 'user', content: toText(input) }]
  if (agent.instructions) messages.unshift({ role: 'system', content: agent.instructions })

  let said: string | undefined
  while (!environment.done) {
    const { text, toolCalls, message } = await agent.complete({ messages, tools })
    messages.push(message)
    if (toolCalls.length === 0) {
      if (!isConversation || !text.trim())
        return { output: text, metadata: { stop_reason: 'agent_response' } }
      said = text
      if (!environment.done) messages.push(await relayToCustomer(environment, text))
    }
    for (const call of toolCalls) {
      if (environment.done) break
      if (offersFinish && call.function.name === FINISH.name) {
        const output = parseArguments(call.function.arguments)?.summary ?? text
        return { output, metadata: { stop_reason: 'agent_finished' } }
      }
      messages.push(await environment.answer(call))
    }
  }
  return { output: said }
}
