import type { AiSdkTool, Tool } from '@/lib/contracts/harness'
import type { Message, ToolCall } from '@/lib/domain/trial/episode'
import { stringifyJson, toText } from '@/lib/values/json'
import { jsonCopy } from '../../frozen'

/** The schema lets any arguments through, so that the Environment refuses them, and records that it did. */
function schemaOf({ parameters }: Tool): AiSdkTool['inputSchema'] {
  // The AI SDK changes the schema that it is given.
  const describe = (): Record<string, unknown> => jsonCopy(parameters)
  const jsonSchema = { input: describe, output: describe }
  return { '~standard': { version: 1, vendor: 'trialbook', validate: (value) => ({ value }), jsonSchema } }
}

export function toAiSdkTools(
  tools: readonly Tool[],
  answer: (call: ToolCall) => Promise<Message>,
): Record<string, AiSdkTool> {
  const convert = (tool: Tool): AiSdkTool => ({
    description: tool.description,
    inputSchema: schemaOf(tool),
    async execute(input, { toolCallId: id }) {
      const called = { name: tool.name, arguments: stringifyJson(input) }
      return toText((await answer({ id, type: 'function', function: called })).content)
    },
  })
  return Object.fromEntries(tools.map((tool) => [tool.name, convert(tool)]))
}
