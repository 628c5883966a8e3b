import { z } from 'zod'
import { toText } from '@/lib/domain/json'
import type { EpisodeBuilder } from '../import/episode-builder'
import { keyword, text } from '../import/lenient'

const toolCallSchema = z.object({
  id: text,
  function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
})

export const openAiMessageSchema = z.object({
  role: keyword.pipe(z.enum(['system', 'developer', 'user', 'assistant', 'tool'])),
  content: z.unknown().optional(),
  reasoning_content: text,
  tool_calls: z.array(toolCallSchema).nullish(),
  tool_call_id: text,
  name: text,
})
export type OpenAiMessage = z.infer<typeof openAiMessageSchema>

export function addOpenAiMessages(episode: EpisodeBuilder, messages: readonly OpenAiMessage[]): void {
  for (const [index, message] of messages.entries()) {
    const { role, content } = message
    if (role === 'tool') {
      episode.result({ observation: content, callId: message.tool_call_id, action: message.name })
    } else if (role === 'assistant') {
      const toolCalls = (message.tool_calls ?? []).map(({ id, function: called }, position) => ({
        id: id ?? `call-${index}-${position}`,
        type: 'function' as const,
        function: { name: called.name, arguments: toText(called.arguments) },
      }))
      episode.reply({ text: toText(content), toolCalls, reasoning: message.reasoning_content })
    } else {
      episode.message(role, content)
    }
  }
}
