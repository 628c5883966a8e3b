import type { HarnessContext, HarnessResult, Tool } from '@/lib/contracts/harness'
import type { Message, ToolCall } from '@/lib/domain/trial/episode'
import { toText } from '@/lib/values/json'
import { relayToCustomer, toolsBesideReply } from '../conversation/relay'
import { parseArguments } from '../models/parse-arguments'
import type { Episode } from './episode'

const FINISH: Tool = {
  name: 'finish',
  description: 'Stop working on the task, and give your final answer.',
  parameters: { type: 'object', properties: { summary: { type: 'string' } }, required: ['summary'] },
}

const UNREADABLE_FINISH =
  'Error: The arguments of "finish" must be a JSON object, with your answer in "summary".'

/** An answer under another name is kept as it came. Undefined where the model gave none that can be read. */
function finalAnswer(call: ToolCall, text: string): unknown {
  const args = parseArguments(call.function.arguments)
  if (!args) return text || undefined
  return args.summary ?? (text || Object.keys(args).length === 0 ? text : args)
}

/** Trialbook's own Harness: ask the model, take the actions that it asks for, and tell it what came of them. */
export async function nativeLoop(
  { input, agent, environment }: HarnessContext,
  { isConversation, episode }: { isConversation: boolean; episode: Pick<Episode, 'modelStop'> },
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
    // The calls of a reply that is not whole may be cut off too, so none is taken.
    if (episode.modelStop) return { output: text || (said ?? text) }
    messages.push(message)
    if (toolCalls.length === 0) {
      if (!isConversation || !text.trim())
        return { output: text, metadata: { stop_reason: 'agent_response' } }
      said = text
      if (!environment.done) messages.push(await relayToCustomer(environment, text))
    }
    for (const call of toolCalls) {
      if (environment.done) break
      if (!offersFinish || call.function.name !== FINISH.name) {
        messages.push(await environment.answer(call))
        continue
      }
      const output = finalAnswer(call, text)
      if (output !== undefined) return { output, metadata: { stop_reason: 'agent_finished' } }
      messages.push({ role: 'tool', tool_call_id: call.id, content: UNREADABLE_FINISH })
    }
  }
  return { output: said }
}
