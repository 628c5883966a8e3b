import { expect, test } from 'vitest'
import { failureOfResponse } from './refusal'

function failureOf(status: number, error: object, retryAfterMs: number | null = null) {
  const json = { error: { message: 'No.', ...error } }
  const response = { status, retryAfterMs, body: JSON.stringify(json) }
  return failureOfResponse(response, json, { name: 'openai/m', keyVariable: 'OPENAI_API_KEY' })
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
  [403, { message: 'Request blocked: a pattern matched' }, null, 'invalid_request'],
  [403, { type: 'permission_error', metadata: null }, null, 'authentication'],
  [400, { code: 'context_length_exceeded', details: 'long' }, null, 'invalid_request'],
])('HTTP %i with %j and Retry-After %s is %s', (status, error, retryAfterMs, code) => {
  const failure = failureOf(status, error, retryAfterMs)
  expect(failure.code).toBe(code)
  expect(failure.message).not.toContain('credit')
})
