import type { Harness, HarnessContext, HarnessResult, HttpHarnessOptions } from '@/lib/contracts/harness'
import { toText } from '@/lib/values/json'
import { relayToCustomer, toolsBesideReply } from '../../conversation/relay'
import { openingMessages } from '../../execution/input-messages'
import { addressOf, assertHttpOptions } from './address'
import { servicesByContext } from './recorded-service'

const httpHarnesses = new WeakSet<Harness>()

export function isHttpHarness(harness: Harness | undefined): boolean {
  return harness !== undefined && httpHarnesses.has(harness)
}

/** Posts the history until the service has a final answer, or the Environment ends. */
async function play(options: HttpHarnessOptions, context: HarnessContext): Promise<HarnessResult> {
  const { input, agent, environment } = context
  const service = servicesByContext.get(context)
  if (!service) throw new Error('httpHarness must be given the very context that the Harness was.')
  const { shared, isConversation } = service.options
  const address = addressOf(options, shared)
  const actions = isConversation ? toolsBesideReply(environment) : environment.tools
  const tools = actions.map((tool) => ({ type: 'function' as const, function: tool }))
  const messages = openingMessages(input)
  const result: HarnessResult = {}

  while (!environment.done) {
    const reply = await service.ask(address, { input, instructions: agent.instructions, messages, tools })
    const { output = null, tool_calls } = reply
    const content = output === null ? '' : toText(output)
    result.trace_id = reply.trace_id ?? result.trace_id
    if (tool_calls?.length) {
      messages.push({ role: 'assistant', content, tool_calls })
      for (const call of tool_calls) if (!environment.done) messages.push(await environment.answer(call))
      continue
    }
    result.output = output
    if (!isConversation || !content.trim()) return { ...result, metadata: { stop_reason: 'agent_response' } }
    messages.push({ role: 'assistant', content })
    if (!environment.done) messages.push(await relayToCustomer(environment, content))
  }
  return result
}

export function createHttpHarness(options: HttpHarnessOptions): Harness {
  assertHttpOptions(options)
  const harness: Harness = (context) => play(options, context)
  httpHarnesses.add(harness)
  return harness
}
