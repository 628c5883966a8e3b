import Anthropic from '@anthropic-ai/sdk'
import { GoogleGenAI } from '@google/genai'
import OpenAI, { AzureOpenAI } from 'openai'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { mockProviders } from '.'
import { weatherEpisode } from './script'
import { KEYS } from './server'

const question = { role: 'user', content: 'Rain?' }
const closed = { type: 'object', properties: {}, additionalProperties: false }
const withInt = z.toJSONSchema(z.object({ count: z.int() }))
const withOptional = z.toJSONSchema(z.object({ note: z.string().optional() }))

async function refused(call, status, words) {
  await expect(call).rejects.toMatchObject({ status, message: expect.stringContaining(words) })
}

test('chat completions refuses what OpenAI, Azure and DeepSeek do', async () => {
  const { url } = await mockProviders(weatherEpisode, { aliases: { mine: 'gpt-4o-mini' } })
  const tools = [{ type: 'function', function: { name: 'look', parameters: closed } }]
  const ask = (fields, client = new OpenAI()) =>
    client.chat.completions.create({ model: 'gpt-4o-mini', messages: [question], ...fields })
  await refused(ask({}, new OpenAI({ apiKey: KEYS.anthropic })), 401, 'Incorrect API key')
  await refused(ask({ model: 'gpt-4o-mni' }), 404, 'does not exist')
  await refused(ask({ model: 'gpt-6-astra', tools }), 400, '/v1/responses')
  await refused(ask({ model: 'gpt-6-astra', reasoning_effort: 'none' }), 400, "'none' is not supported")
  await ask({ model: 'gpt-5.6-luna', tools, reasoning_effort: 'none', temperature: 0 })
  await refused(ask({ model: 'gpt-5-mini', max_tokens: 9 }), 400, 'max_completion_tokens')
  await refused(ask({ model: 'gpt-5-mini', temperature: 0 }), 400, 'temperature')
  const format = (schema) => ({
    response_format: { type: 'json_schema', json_schema: { name: 'a', strict: true, schema } },
  })
  await refused(ask(format(withOptional)), 400, "Missing 'note'")
  await refused(ask(format({ type: 'object' })), 400, 'additionalProperties')
  await ask(format(withInt))

  const model = 'deepseek-v4-pro'
  const { message } = (await ask({ model, tools })).choices[0]
  const results = message.tool_calls.map(({ id }) => ({ role: 'tool', tool_call_id: id, content: 'Sun' }))
  const goOn = (...messages) => ask({ model, tools, messages: [question, ...messages] })
  await refused(goOn(...results), 400, 'must be a response')
  await refused(goOn(message, results[0]), 400, results[1].tool_call_id)
  await refused(goOn({ ...message, reasoning_content: undefined }, ...results), 400, 'reasoning_content')
  await goOn(message, ...results)

  const azure = (apiKey) =>
    new AzureOpenAI({ baseURL: `${url}/openai`, apiVersion: '2025-04-01-preview', apiKey })
  await refused(ask({}, azure(KEYS.openai)), 401, 'subscription key')
  await refused(ask({ model: 'other' }, azure(KEYS.azure)), 404, 'deployment')
  expect((await ask({ model: 'mine' }, azure(KEYS.azure))).model).toBe('gpt-4o-mini')
  expect((await azure(KEYS.azure).responses.create({ model: 'mine', input: 'Hi' })).output_text).toBe('Hi')
})

test('Responses wants its reasoning back, and keeps only what is stored', async () => {
  await mockProviders()
  const tools = [{ type: 'function', name: 'look', parameters: closed }]
  const ask = (fields) =>
    new OpenAI().responses.create({ model: 'gpt-6-astra', input: [question], tools, store: false, ...fields })
  await refused(ask({ model: 'gpt-6-astro' }), 400, 'does not exist')
  await refused(ask({ temperature: 0 }), 400, 'temperature')
  await refused(ask({ max_output_tokens: 1 }), 400, '>= 16')
  await refused(
    ask({ tools: [{ ...tools[0], strict: true, parameters: withOptional }] }),
    400,
    "Missing 'note'",
  )

  const { id, output } = await ask({})
  const calls = output.filter(({ type }) => type === 'function_call')
  const results = calls.map(({ call_id }) => ({ type: 'function_call_output', call_id, output: 'Sun' }))
  const goOn = (...items) => ask({ input: [question, ...items] })
  const without = (field, items) => items.map((item) => ({ ...item, [field]: undefined }))
  await refused(goOn(...calls, ...results), 400, "required 'reasoning' item")
  await refused(goOn(...without('id', calls), ...results), 400, "required 'reasoning' item")
  await refused(goOn(output[0], question), 400, 'required following item')
  await refused(goOn(...without('encrypted_content', output), ...results), 404, 'not persisted')
  await refused(goOn({ type: 'item_reference', id: output[0].id }), 404, 'not persisted')
  await refused(goOn(...output, results[0]), 400, 'No tool output found')
  await refused(goOn(...results), 400, 'No tool call found')
  await refused(ask({ previous_response_id: id, input: results }), 400, 'not found')
  expect((await goOn(...output, ...results)).output_text).toBe('Rain? | Sun | Sun')
})

test('Anthropic refuses settings that the model does not take, and thinking that was touched', async () => {
  await mockProviders()
  const tools = [{ name: 'look', input_schema: closed }]
  const thinking = { type: 'enabled', budget_tokens: 1024 }
  const ask = (fields, apiKey = KEYS.anthropic) =>
    new Anthropic({ apiKey, timeout: 60_000 }).messages.create({
      model: 'claude-haiku-4-5',
      max_tokens: 2000,
      messages: [question],
      thinking,
      tools,
      ...fields,
    })
  await refused(ask({}, KEYS.openai), 401, 'invalid x-api-key')
  await refused(ask({ model: 'claude-haiko' }), 404, 'not_found_error')
  await refused(ask({ max_tokens: undefined }), 400, 'Field required')
  await refused(ask({ max_tokens: 64_001 }), 400, '64001 > 64000')
  await refused(ask({ max_tokens: 1024 }), 400, 'must be greater than')
  await refused(ask({ thinking: { ...thinking, budget_tokens: 1023 } }), 400, '1024')
  await refused(ask({ temperature: 0 }), 400, 'temperature')
  await refused(ask({ model: 'claude-opus-5-5' }), 400, 'thinking.type.enabled')
  await refused(
    ask({ messages: [{ role: 'user', content: [{ type: 'text', text: '' }] }] }),
    400,
    'non-empty',
  )
  await refused(
    ask({ output_config: { format: { type: 'json_schema', schema: withInt } } }),
    400,
    'maximum, minimum',
  )
  await refused(
    ask({ tools: [{ name: 'look', input_schema: withInt, strict: true }] }),
    400,
    'maximum, minimum',
  )
  await ask({ tools: [{ name: 'look', input_schema: withInt }] })

  const { content } = await ask({})
  const [first, text, lima, second, oslo] = content
  const results = [lima, oslo].map(({ id }) => ({ type: 'tool_result', tool_use_id: id, content: 'Sun' }))
  const goOn = (blocks, answers = results) =>
    ask({ messages: [question, { role: 'assistant', content: blocks }, { role: 'user', content: answers }] })
  await refused(goOn([text, lima, oslo]), 400, 'Expected `thinking`')
  await refused(goOn([first, text, lima, oslo]), 400, 'cannot be modified')
  await refused(goOn([first, second, text, lima, oslo]), 400, 'cannot be modified')
  await refused(goOn(content.with(0, { ...first, thinking: 'Other' })), 400, 'cannot be modified')
  await refused(goOn(content.with(0, { ...first, signature: 'other' })), 400, 'Invalid `signature`')
  await refused(goOn(content, [results[0]]), 400, 'without `tool_result`')
  await refused(goOn([text]), 400, 'unexpected `tool_use_id`')
  expect((await goOn(content)).usage).toMatchObject({ input_tokens: 600, cache_read_input_tokens: 400 })
})

test('Anthropic takes a paused turn back, but no prefill and no edited history', async () => {
  await mockProviders(({ assistantTexts }) =>
    assistantTexts.length
      ? { parts: [{ text: 'Done.' }] }
      : { parts: [{ reasoning: 'Hm.' }, { text: 'Wait.' }], ending: 'pause' },
  )
  const ask = (...messages) =>
    new Anthropic().messages.create({
      model: 'claude-sonnet-5-6',
      max_tokens: 99,
      messages,
    })
  const { content, stop_reason } = await ask(question)
  expect(stop_reason).toBe('pause_turn')
  expect((await ask(question, { role: 'assistant', content })).stop_reason).toBe('end_turn')
  await refused(ask(question, { role: 'assistant', content: 'It is' }), 400, 'prefill')
  await refused(
    ask({ ...question, content: 'Snow?' }, { role: 'assistant', content }),
    400,
    'different conversation',
  )
})

test('Gemini refuses a key with a 400, JSON Schema in its own schemas, and unsigned calls', async () => {
  const { url } = await mockProviders()
  const user = { role: 'user', parts: [{ text: 'Rain?' }] }
  // The SDK would mend a schema before sending it.
  async function ask(fields, model = 'gemini-3.5-flash', key = KEYS.gemini) {
    const body = JSON.stringify({
      contents: [user],
      tools: [{ functionDeclarations: [{ name: 'look' }] }],
      ...fields,
    })
    const response = await fetch(`${url}/v1beta/models/${model}:generateContent`, {
      method: 'POST',
      headers: { 'x-goog-api-key': key },
      body,
    })
    if (response.ok) return (await response.json()).candidates[0].content
    throw { status: response.status, message: await response.text() }
  }
  await refused(ask({}, undefined, KEYS.openai), 400, 'API_KEY_INVALID')
  await refused(ask({}, 'gemini-3.5-flush'), 404, 'NOT_FOUND')
  await refused(
    ask({ tools: [{ functionDeclarations: [{ name: 'look', parameters: closed }] }] }),
    400,
    'additionalProperties',
  )
  await refused(ask({ generationConfig: { responseSchema: withInt } }), 400, '$schema')
  await ask({ generationConfig: { responseJsonSchema: withInt } })

  const { parts } = await ask({})
  const result = { functionResponse: { name: 'look', response: { output: 'Sun' } } }
  const goOn = (parts, results = [result, result]) =>
    ask({ contents: [user, { role: 'model', parts }, { role: 'user', parts: results }] })
  const signed = (thoughtSignature) => parts.with(1, { ...parts[1], thoughtSignature })
  await refused(goOn(signed(undefined)), 400, 'missing a thought_signature')
  await refused(goOn(signed('skip_thought_signature_validator')), 400, 'missing a thought_signature')
  await refused(goOn(signed('b3RoZXI=')), 400, 'Corrupted')
  await refused(goOn(parts, [result]), 400, 'number of function response parts')
  await refused(goOn([parts[0]]), 400, 'immediately after')
  expect((await goOn(parts)).parts[0].text).toBe('Rain? | Sun | Sun')
})

const ENDING_OF_STREAM = {
  async chat() {
    const stream = new OpenAI({ maxRetries: 0 }).chat.completions.stream({
      model: 'gpt-4.1',
      messages: [question],
    })
    return (await stream.finalChatCompletion()).choices[0].finish_reason
  },
  async responses() {
    const stream = new OpenAI({ maxRetries: 0 }).responses.stream({ model: 'gpt-4.1', input: 'Rain?' })
    return (await stream.finalResponse()).incomplete_details.reason
  },
  async anthropic() {
    const stream = new Anthropic({ maxRetries: 0 }).messages.stream({
      model: 'claude-haiku-4-5',
      max_tokens: 9,
      messages: [question],
    })
    return (await stream.finalMessage()).stop_reason
  },
  async gemini() {
    const stream = await new GoogleGenAI({}).models.generateContentStream({
      model: 'gemini-2.5-flash',
      contents: 'Rain?',
    })
    let last
    for await (last of stream);
    return last.candidates[0].finishReason
  },
}

test.for([
  ['chat', 'length'],
  ['responses', 'max_output_tokens'],
  ['anthropic', 'max_tokens'],
  ['gemini', 'MAX_TOKENS'],
])('a scripted cut-off, error or broken stream reaches the %s client', async ([protocol, ending]) => {
  let fault = {}
  await mockProviders(() => ({ parts: [{ text: 'It will' }], ending: 'cut-off', ...fault }))
  const play = ENDING_OF_STREAM[protocol]
  expect(await play()).toBe(ending)
  fault = { error: { status: 429, message: 'Slow down.' } }
  await refused(play(), 429, 'Slow down.')
  for (const breaks of ['hang-up', 'early-end', 'error-event']) {
    fault = { breaks }
    expect(await play().catch(() => undefined)).toBeUndefined()
  }
})
