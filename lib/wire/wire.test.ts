import fc from 'fast-check'
import { expect, test } from 'vitest'
import { PROTOCOLS } from '.'
import { readMessages } from './conversation'
import { anthropicMessages } from './protocols/anthropic-messages'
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

test('calls that are all numbered 0 stay apart, and content may come in parts', () => {
  const call = (id: string) =>
    delta({ tool_calls: [{ index: 0, id, function: { name: 'add', arguments: '{}' } }] })
  const whole = assemble([
    delta({ content: [{ type: 'thinking', thinking: [{ type: 'text', text: 'Hm.' }] }] }),
    delta({ content: [{ type: 'text', text: 'So.' }] }),
    call('a'),
    call('b'),
    { ...delta({}, 'tool_calls'), x_groq: { usage: { prompt_tokens: 7 } } },
  ])
  expect(openAiChat.readReply(whole)).toMatchObject({
    text: 'So.',
    reasoning: 'Hm.',
    toolCalls: ['a', 'b'].map((id) => ({ id, function: { arguments: '{}' } })),
    usage: { input_tokens: 7 },
  })
})

test('a prompt of 0 tokens was not counted, unless its cost is stated', () => {
  const usage = { prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 }
  expect(openAiChat.readUsage({ usage }).usage).toMatchObject({ input_tokens: null, output_tokens: null })
  expect(openAiChat.readUsage({ usage: { ...usage, cost: 0 } }).usage).toMatchObject({
    input_tokens: 0,
    cost_usd: 0,
  })
})

test("Anthropic's input outlasts a gateway's closing 0, and a compaction is added", () => {
  const stream = anthropicMessages.readStream()
  const iterations = [
    { type: 'compaction', input_tokens: 9000, output_tokens: 300 },
    { type: 'message', input_tokens: 100, output_tokens: 5 },
  ]
  stream.add({ type: 'message_start', message: { usage: { input_tokens: 100, output_tokens: 1 } } })
  stream.add({ type: 'message_delta', delta: {}, usage: { input_tokens: 0, output_tokens: 5, iterations } })
  expect(anthropicMessages.readUsage(stream.whole()).usage).toMatchObject({
    input_tokens: 9100,
    output_tokens: 305,
  })
})

test('a stream that breaks off, or ends in an error, is no reply', () => {
  const start = delta({ content: 'Hal' })
  expect(assemble([start])).toEqual({ error: 'The stream broke off.' })
  expect(assemble([start, { error: { message: 'Down.' } }, '[DONE]'])).toEqual({
    error: { message: 'Down.' },
  })
})

test.each([
  ['<think>\nLima or Cusco?\n</think>\n\nCusco', 'Cusco', 'Lima or Cusco?'],
  ['Lima or Cusco?\n</think>\n\nCusco', 'Cusco', 'Lima or Cusco?'],
  ['<think>Lima or', '', 'Lima or'],
  ['<think></think>Cusco', 'Cusco', null],
  ['Write <think>\nand then\n</think>\n.', 'Write <think>\nand then\n</think>\n.', null],
  ['It ends in </think>.', 'It ends in </think>.', null],
])('%j is the answer %j after the reasoning %j', (content, text, reasoning) => {
  const answer = openAiChat.readReply({ choices: [{ message: { content } }] })
  expect(answer).toMatchObject({ text, reasoning, message: { content } })
})

const CALL = { name: 'look', arguments: '{"at":1}' }
const SHAPES = {
  anthropic: [
    { role: 'assistant', content: [{ type: 'tool_use', id: 'c', name: 'look', input: { at: 1 } }] },
    {
      role: 'user',
      content: [{ type: 'tool_result', tool_use_id: 'c', content: [{ type: 'text', text: 'Seen' }] }],
    },
  ],
  responses: [
    { type: 'function_call', id: 'fc_1', call_id: 'c', ...CALL },
    { type: 'function_call_output', call_id: 'c', output: 'Seen' },
  ],
  gemini: [
    { role: 'model', parts: [{ functionCall: { id: 'c', name: 'look', args: { at: 1 } } }] },
    { role: 'user', parts: [{ functionResponse: { name: 'look', response: 'Seen' } }] },
  ],
  'the AI SDK': [
    {
      role: 'assistant',
      content: [{ type: 'tool-call', toolCallId: 'c', toolName: 'look', input: { at: 1 } }],
    },
    {
      role: 'tool',
      content: [
        { type: 'tool-result', toolCallId: 'c', toolName: 'look', output: { type: 'text', value: 'Seen' } },
      ],
    },
  ],
  'the Agents SDK': [
    { type: 'function_call', id: 'fc_1', callId: 'c', ...CALL },
    { type: 'function_call_result', callId: 'c', name: 'look', output: { type: 'text', text: 'Seen' } },
  ],
  LangChain: [
    { type: 'ai', content: '', tool_calls: [{ id: 'c', name: 'look', args: { at: 1 }, type: 'tool_call' }] },
    { type: 'tool', content: 'Seen', tool_call_id: 'c' },
  ],
}

test.each(Object.entries(SHAPES))('a call and its result read alike in the shape of %s', (_name, items) => {
  expect(readMessages(items)).toEqual([
    { role: 'assistant', content: null, tool_calls: [{ id: 'c', type: 'function', function: CALL }] },
    { role: 'tool', tool_call_id: 'c', content: 'Seen' },
  ])
})

test('no JSON makes a reader throw, and a stream of it is never a whole reply', () => {
  const key = fc.constantFrom(
    ...'type role content parts messages input contents output choices message delta index candidates text tool_calls function functionCall usage max_tokens model item content_block'.split(
      ' ',
    ),
  )
  const leaf = fc.constantFrom(
    null,
    0,
    1,
    '',
    'user',
    'assistant',
    'text',
    'tool_use',
    'function_call',
    'message',
    'content_block_start',
    'content_block_delta',
  )
  const { fields } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 4 }, leaf, fc.array(tie('value'), { maxLength: 3 }), tie('fields')),
    fields: fc.dictionary(key, tie('value'), { maxKeys: 6 }),
  }))
  const property = fc.property(fc.constantFrom(...PROTOCOLS), fc.array(fields), (protocol, bodies) => {
    const stream = protocol.readStream()
    for (const body of bodies) {
      protocol.readRequest(body, '/')
      protocol.readReply(body)
      stream.add(body)
    }
    expect(protocol.readReply(stream.whole())).toBeNull()
  })
  fc.assert(property, { seed: 19, numRuns: 300 })
})
