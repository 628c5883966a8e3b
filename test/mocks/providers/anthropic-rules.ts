import type { Anthropic } from '@anthropic-ai/sdk'
import { type Call, Refusal } from './protocol'
import { anthropicStrictFault } from './schema-rules'

// Rules and texts are from platform.claude.com/docs: api/errors, thinking-troubleshooting and
// thinking/reference/tool-use. Where these give no text, it is the one that users quote from the live API.

/** The sampling settings are gone from the SDK's type, though older models take them. */
export type Body = Anthropic.MessageCreateParams & { temperature?: number; top_p?: number; top_k?: number }

// From `getModelCapabilities` in @ai-sdk/anthropic.
const MODELS: Record<
  string,
  { maxTokens: number; thinking: string[]; alwaysThinks?: boolean; takesPrefill?: boolean }
> = {
  'claude-haiku-4-5': { maxTokens: 64_000, thinking: ['disabled', 'enabled'], takesPrefill: true },
  'claude-sonnet-4-6': { maxTokens: 128_000, thinking: ['disabled', 'enabled', 'adaptive'] },
  'claude-opus-5-5': { maxTokens: 128_000, thinking: ['adaptive'], alwaysThinks: true },
  'claude-sonnet-5-6': { maxTokens: 128_000, thinking: ['adaptive'], alwaysThinks: true },
}

/** Editing what came before a thinking block is an error here by default (models/sonnet-5-6/whats-new-sonnet-5-6). */
export const bindsThinking = (model: string) => model === 'claude-sonnet-5-6'

const FIELDS = `model messages max_tokens system stream tools tool_choice thinking output_config metadata
  stop_sequences temperature top_p top_k cache_control container context_management diagnostics
  inference_geo mcp_servers service_tier speed`.split(/\s+/)

const ERROR_TYPES: Record<number, Anthropic.ErrorType> = {
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  504: 'timeout_error',
  529: 'overloaded_error',
}

export function errorBody(status: number, message: string): Anthropic.ErrorResponse {
  const type = ERROR_TYPES[status] ?? (status >= 500 ? 'api_error' : 'invalid_request_error')
  return { type: 'error', error: { type, message } as Anthropic.ErrorObject, request_id: 'req_mock' }
}

export function refuse(message: string, status = 400): never {
  throw new Refusal(status, errorBody(status, message))
}

/** How the reply shows thinking. The newest models think unasked, and omit the text unless asked for it. */
export function thinkingDisplay({ body: { thinking }, model }: Call<Body>): 'summarized' | 'omitted' | 'off' {
  const asked = thinking && 'display' in thinking ? thinking.display : undefined
  if (MODELS[model]?.alwaysThinks) return asked ?? 'omitted'
  return !thinking || thinking.type === 'disabled' ? 'off' : (asked ?? 'summarized')
}

/** `resumes` is whether the last message is a paused turn, which is no prefill. */
export function checkSettings(call: Call<Body>, resumes: boolean): void {
  const { headers, key, body, model: name } = call
  if (headers['x-api-key'] !== key && headers.authorization !== `Bearer ${key}`)
    refuse('invalid x-api-key', 401)
  if (!headers['anthropic-version']) refuse('anthropic-version: header is required')
  const model = MODELS[name] ?? refuse(`model: ${name}`, 404)
  const extra = Object.keys(body).find((field) => !FIELDS.includes(field))
  if (extra) refuse(`${extra}: Extra inputs are not permitted`)

  const { max_tokens, thinking } = body
  if (max_tokens === undefined) refuse('max_tokens: Field required')
  if (max_tokens > model.maxTokens) {
    refuse(
      `max_tokens: ${max_tokens} > ${model.maxTokens}, which is the maximum allowed number of output tokens for ${name}`,
    )
  }
  if (thinking && !model.thinking.includes(thinking.type)) {
    if (thinking.type === 'adaptive') refuse('adaptive thinking is not supported on this model')
    refuse(
      `"thinking.type.${thinking.type}" is not supported for this model. Use "thinking.type.adaptive" and "output_config.effort" to control thinking behavior.`,
    )
  }
  const forcesTool = body.tool_choice?.type === 'any' || body.tool_choice?.type === 'tool'
  if (thinking?.type === 'enabled') {
    if (!(thinking.budget_tokens >= 1024)) {
      refuse('thinking.enabled.budget_tokens: Input should be greater than or equal to 1024')
    }
    if (thinking.budget_tokens >= max_tokens)
      refuse('`max_tokens` must be greater than `thinking.budget_tokens`.')
    if (forcesTool) refuse('Thinking may not be enabled when tool_choice forces tool use.')
  }
  const setsTemperature = (body.temperature ?? 1) !== 1
  if (model.alwaysThinks) {
    if (setsTemperature) refuse('`temperature` is deprecated for this model.')
    if (forcesTool) refuse('tool_choice: type "tool" and "any" are not supported for this model.')
  }
  if (setsTemperature && thinkingDisplay(call) !== 'off') {
    refuse('`temperature` may only be set to 1 when thinking is enabled or in adaptive mode.')
  }
  if (!model.takesPrefill && body.messages.at(-1)?.role === 'assistant' && !resumes) {
    refuse(
      'This model does not support assistant message prefill. The conversation must end with a user message.',
    )
  }

  const formatFault = anthropicStrictFault(body.output_config?.format?.schema)
  if (formatFault) refuse(`output_config.format.schema: ${formatFault}`)
  for (const [index, tool] of (body.tools ?? []).entries()) {
    if (!('input_schema' in tool)) continue
    if (['oneOf', 'allOf', 'anyOf'].some((keyword) => keyword in tool.input_schema)) {
      refuse(
        `tools.${index}.custom.input_schema: input_schema does not support oneOf, allOf, or anyOf at the top level`,
      )
    }
    const fault = tool.strict && anthropicStrictFault(tool.input_schema)
    if (fault) refuse(`tools.${index}.custom: ${fault}`)
  }
}
