import type { ModelRequest } from '@/lib/contracts/harness'
import type { Message, ToolCall } from '@/lib/domain/trial/episode'
import { stringifyJson } from '@/lib/values/json'
import { parseArguments } from './parse-arguments'

const MAX_NAME_LENGTH = 64

function repairName(name: string): string {
  return name.replace(/[^\w-]/g, '_').slice(0, MAX_NAME_LENGTH) || 'unnamed'
}

function repairArguments(text: string): string {
  if (text.trim() === '') return '{}'
  return parseArguments(text) ? text : stringifyJson({ raw: text })
}

/**
 * Many servers refuse a history that holds a malformed tool call, though their own model made it.
 * A message that needs no repair is given back as the same object.
 */
export function withRepairedCalls({ messages, tools = [] }: ModelRequest): Message[] {
  const offered = new Set(tools.map(({ name }) => name))
  function repair(call: ToolCall): ToolCall {
    const { name, arguments: text } = call.function
    const repaired = { name: offered.has(name) ? name : repairName(name), arguments: repairArguments(text) }
    // The input of OpenAI's custom tools is free text.
    const isWhole = 'custom' in call || (repaired.name === name && repaired.arguments === text)
    return isWhole ? call : { ...call, function: { ...call.function, ...repaired } }
  }
  return messages.map((message) => {
    const calls = message.tool_calls?.map(repair)
    return calls?.some((call, index) => call !== message.tool_calls?.[index])
      ? { ...message, tool_calls: calls }
      : message
  })
}
