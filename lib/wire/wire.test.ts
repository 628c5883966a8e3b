import { expect, test } from 'vitest'
import { ChatStream } from './protocols/chat-stream'
import { openAiChat } from './protocols/openai-chat'

const delta = (fields: object, finish_reason: string | null = null) => ({
  choices: [{ index: 0, delta: fields, finish_reason }],
})

function assemble(chunks: unknown[]) {
  const stream = new ChatStream()
  for (const chunk of chunks) stream.add(chunk)
  return stream.whole()
}

test('interleaved tool calls, text and a late usage make one reply', () => {
  const whole = assemble([
    { model: 'm', ...delta({ role: 'assistant', content: 'Le' }) },
    delta({
      content: 't me.',
      tool_calls: [{ index: 0, id: 'a', function: { name: 'add', arguments: '{"by"' } }],
    }),
    delta({ tool_calls: [{ index: 1, id: 'b', function: { name: 'sub', arguments: '{}' } }] }),
    { choices: [{ index: 1, delta: { content: 'Another choice.' } }] },
    delta({ tool_calls: [{ index: 0, function: { arguments: ':1}' } }] }, 'tool_calls'),
    { choices: [], usage: { prompt_tokens: 7, completion_tokens: 2 } },
    '[DONE]',
  ])
  expect(openAiChat.readReply(whole)).toMatchObject({
    model: 'm',
    text: 'Let me.',
    finishReason: 'tool_calls',
    toolCalls: [
      { id: 'a', function: { name: 'add', arguments: '{"by":1}' } },
      { id: 'b', function: { name: 'sub', arguments: '{}' } },
    ],
    usage: { input_tokens: 7, output_tokens: 2 },
  })
})

test('a stream that breaks off, or ends in an error, is no reply', () => {
  const start = delta({ content: 'Hal' })
  expect(assemble([start])).toEqual({ error: 'The stream broke off.' })
  expect(assemble([start, { error: { message: 'Down.' } }, '[DONE]'])).toEqual({
    error: { message: 'Down.' },
  })
})
