import { expect, test } from 'vitest'
import { failureOfResponse } from './failed-response'
import { ModelStopped } from './model'

function failureOf(status: number, error: object, retryAfterMs: number | null = null) {
  const json = { error: { message: 'No.', ...error } }
  const response = {
    status,
    headers: { 'retry-after-ms': String(retryAfterMs ?? '') },
    body: JSON.stringify(json),
  }
  return failureOfResponse(response, json, { name: 'openai/m', keyAdvice: '' })
}

test.each([
  [429, { type: 'insufficient_quota', code: null }],
  [429, { code: 'credit_balance_exhausted' }],
  [429, { code: 'project_spend_limit_exceeded' }],
  [429, { code: 'organization_usage_limit_exceeded' }],
  [429, { type: 'rate_limit_error', details: { error_code: 'enforced_spend_limit_reached' } }],
  [400, { message: 'Your credit balance is too low to access the API.' }],
  [400, { message: 'You have reached your specified workspace API usage limits.' }],
  [402, { code: 402 }],
  [200, { code: 402 }],
])('HTTP %i with %j is a lack of credit, which stops the Job as a refused key does', (status, error) => {
  expect(failureOf(status, error)).toMatchObject({
    code: 'authentication',
    message: expect.stringMatching(/^The account is out of credit/),
  })
})

test.each([
  [429, { code: 'rate_limit_exceeded' }, null, 'rate_limited'],
  [402, { code: 402 }, 2000, 'rate_limited'],
  [409, { type: 'conflict_error' }, null, 'provider_unavailable'],
  [403, { type: 'permission_error', metadata: null }, null, 'authentication'],
  [400, { code: 'unknown_parameter', details: 'long' }, null, 'invalid_request'],
])('HTTP %i with %j and Retry-After %s is %s', (status, error, retryAfterMs, code) => {
  const failure = failureOf(status, error, retryAfterMs)
  expect(failure.code).toBe(code)
  expect(failure.message).not.toContain('credit')
})

function readFailure(status: number, json: unknown) {
  const response = {
    status,
    headers: {},
    body: typeof json === 'string' ? json : JSON.stringify(json),
  }
  return failureOfResponse(response, json, { name: 'openai/m', keyAdvice: '' })
}

const says = (message: string, more = {}) => ({ error: { message, ...more } })
const wrapped = (raw: unknown) => says('Provider returned error', { code: 400, metadata: { raw } })

test.each([
  ['OpenAI', 400, says('Too long.', { code: 'context_length_exceeded' })],
  ['OpenAI', 400, says('Your input exceeds the context window of this model.')],
  ['Anthropic', 400, says('prompt is too long: 210000 tokens > 200000 maximum')],
  ['Anthropic', 400, says('input length and `max_tokens` exceed context limit: 199000 + 8192 > 200000')],
  ['Anthropic', 413, says('Request exceeds the maximum size', { type: 'request_too_large' })],
  ['Gemini', 400, [says('The input token count (9) exceeds the maximum number of tokens allowed (8).')]],
  ['Bedrock', 400, { message: 'Input is too long for requested model.' }],
  ['OpenRouter', 400, wrapped(JSON.stringify(says('prompt is too long: 9 tokens > 8 maximum')))],
  ['OpenRouter', 200, says('Failed', { code: 400, metadata: { error_type: 'context_length_exceeded' } })],
  ['LiteLLM', 400, says('litellm.ContextWindowExceededError: no', { code: '400' })],
  [
    'vLLM',
    400,
    { object: 'error', message: 'The prompt (length 9) is longer than the maximum model length of 8.' },
  ],
  ['llama.cpp', 500, says('the request exceeds the available context size, try increasing it')],
  ['Ollama', 400, { error: 'prompt too long; exceeded max context length by 9 tokens' }],
  [
    'Mistral',
    400,
    { message: 'Prompt contains 9 tokens, too large for model with 8 maximum context length' },
  ],
  ['Groq', 400, says('Please reduce the length of the messages or completion.')],
  ['DeepSeek', 400, says("This model's maximum context length is 65536 tokens.")],
  ['xAI', 400, { code: 'invalid-argument', error: "This model's maximum prompt length is 131072." }],
  ['Together', 422, says('Input validation error: `inputs` tokens + `max_new_tokens` must be <= 8193.')],
  ['a proxy', 413, '<h1>413 Request Entity Too Large</h1>'],
])('%s tells a full context with HTTP %i and %j', (_provider, status, body) => {
  expect(readFailure(status, body)).toMatchObject({ code: 'invalid_request', stop: 'max_context' })
})

test.each([
  ['refusal', 400, says('The response was filtered.', { code: 'content_filter' })],
  [
    'refusal',
    400,
    says('Invalid prompt: your prompt was flagged as potentially violating our usage policy.'),
  ],
  ['refusal', 400, says('Output blocked by content filtering policy')],
  ['refusal', 400, says('litellm.ContentPolicyViolationError: no')],
  ['refusal', 400, says('Content Exists Risk')],
  ['refusal', 403, { error: 'Content violates usage guidelines.' }],
  ['refusal', 403, says('Flagged', { metadata: { reasons: ['violence'] } })],
  ['refusal', 403, says('Request blocked: a pattern matched')],
  ['refusal', 403, says('No.', { metadata: { error_type: 'refusal' } })],
  [
    'max_output_tokens',
    400,
    says('Could not finish the message because max_tokens or model output limit was reached.'),
  ],
  ['malformed_tool_call', 400, says('Failed to call a function.', { code: 'tool_use_failed' })],
  ['malformed_tool_call', 500, says("error parsing tool call: raw='the prompt is too long'")],
  ['malformed_tool_call', 500, says('Failed to parse tool call arguments as JSON')],
  ['malformed_tool_call', 424, { message: 'Model produced invalid sequence as part of ToolUse.' }],
  [null, 400, says('max_tokens is too large: 99999.')],
  [null, 400, says("Invalid 'user': string too long.", { code: 'string_above_max_length' })],
  [null, 413, says('Request too large on tokens per minute (TPM)', { code: 'rate_limit_exceeded' })],
  [null, 429, says('Too many tokens. Reduce the length of the messages, or wait.')],
  [null, 500, says('context deadline exceeded')],
])('the stop is %s for HTTP %i with %j', (stop, status, body) => {
  const failure = readFailure(status, body)
  expect(failure instanceof ModelStopped ? failure.stop : null).toBe(stop)
})

test("a firewall's page is no refusal of the model's", () => {
  const body = '<!DOCTYPE HTML>\n<HTML><H1>403 ERROR</H1>\nRequest blocked.\n</HTML>'
  const failure = failureOfResponse({ status: 403, headers: {}, body }, null, {
    name: 'm',
    keyAdvice: '',
  })
  expect(failure.code).toBe('authentication')
})

test('the message gives the cause that a gateway wraps', () => {
  expect(readFailure(400, wrapped('No such tool.')).message).toContain(
    'Provider returned error: No such tool.',
  )
})

test.each([
  [400, { message: 'API key not valid. Please pass a valid API key.' }, 'authentication'],
  [400, { message: 'Incorrect API key provided: xa***9.' }, 'authentication'],
  [400, { message: 'gtp is not a valid model ID', code: 400 }, 'unknown_model'],
  [400, { message: 'Model Not Exist' }, 'unknown_model'],
  [404, { message: 'model "lama" not found, try pulling it first' }, 'unknown_model'],
  [404, { message: 'No endpoints found that support image input' }, 'invalid_request'],
  [404, { message: "Item with id 'rs_1' not found. Items are not persisted." }, 'invalid_request'],
])('HTTP %i with %j is %s', (status, error, code) => {
  expect(failureOf(status, error).code).toBe(code)
})
