import type { HarnessContext, HarnessEnvironment, HarnessResult, Tool } from '@/lib/contracts/harness'
import type { Message, ToolCall } from '@/lib/domain/trial/episode'
import { FINISH_TOOL } from '@/lib/domain/trial/tool-uses'
import { toText } from '@/lib/values/json'
import { relayToCustomer, toolsBesideReply } from '../conversation/relay'
import { parseArguments } from '../models/parse-arguments'
import type { Episode } from './episode'
import { openingMessages, separateMedia } from './input-messages'

const FINISH: Tool = {
  name: FINISH_TOOL,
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

/** Providers take images and files only from the user, so an observation's go in a message of their own. */
async function act(environment: HarnessEnvironment, call: ToolCall): Promise<[Message, ...Message[]]> {
  const result = await environment.answer(call)
  const { text, media } = separateMedia(environment.observation)
  // After an error, the latest observation is an earlier step's.
  if (media.length === 0 || result.content !== toText(environment.observation)) return [result]
  const caption = { type: 'text', text: `The attachments of the result of ${call.id}:` }
  return [
    { ...result, content: text },
    { role: 'user', content: [caption, ...media] },
  ]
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
  const messages = openingMessages(input, agent.instructions)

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
    const attachments: Message[] = []
    for (const call of toolCalls) {
      if (environment.done) break
      if (!offersFinish || call.function.name !== FINISH.name) {
        const [result, ...attached] = await act(environment, call)
        messages.push(result)
        attachments.push(...attached)
        continue
      }
      const output = finalAnswer(call, text)
      if (output !== undefined) return { output, metadata: { stop_reason: 'agent_finished' } }
      messages.push({ role: 'tool', tool_call_id: call.id, content: UNREADABLE_FINISH })
    }
    messages.push(...attachments)
  }
  return { output: said }
}
