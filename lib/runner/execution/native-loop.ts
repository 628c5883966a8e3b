import type { Message } from '@/lib/domain/episode'
import { toText } from '@/lib/domain/json'
import type { HarnessContext, HarnessResult, Tool } from '@/lib/sdk/harness'
import { parseArguments } from '../models/parse-arguments'

const FINISH: Tool = {
  name: 'finish',
  description: 'Stop working on the task, and give your final answer.',
  parameters: { type: 'object', properties: { summary: { type: 'string' } }, required: ['summary'] },
}

/** Trialbook's own Harness: ask the model, take the actions that it asks for, and tell it what came of them. */
export async function nativeLoop({ input, agent, environment }: HarnessContext): Promise<HarnessResult> {
  const actions = environment.tools
  const offersFinish = actions.length > 0 && !actions.some(({ name }) => name === FINISH.name)
  const tools = offersFinish ? [...actions, FINISH] : actions
  const messages: Message[] = [{ role: 'user', content: toText(input) }]
  if (agent.instructions) messages.unshift({ role: 'system', content: agent.instructions })

  while (!environment.done) {
    const { text, toolCalls, message } = await agent.complete({ messages, tools })
    if (toolCalls.length === 0) return { output: text, metadata: { stop_reason: 'agent_response' } }
    messages.push(message)
    for (const call of toolCalls) {
      if (environment.done) break
      if (offersFinish && call.function.name === FINISH.name) {
        const output = parseArguments(call.function.arguments)?.summary ?? text
        return { output, metadata: { stop_reason: 'agent_finished' } }
      }
      messages.push(await environment.answer(call))
    }
  }
  return {}
}
