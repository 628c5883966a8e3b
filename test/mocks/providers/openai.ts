import type { ErrorObject } from 'openai/resources/shared'
import { type Call, Refusal } from './protocol'
import { openaiStrictFault } from './schema-rules'

// What chat completions and Responses share. Error texts are those that users quote from the live APIs.

interface Model {
  /** The efforts that it takes, its default first. A model with none does not reason. */
  efforts: string[]
  /** Chat completions refuses tools unless the effort is `none` (openai/openai-openapi issue 541). */
  toolsNeedResponses?: boolean
  deepseek?: boolean
}

// From src/openai-language-model-capabilities.ts in @ai-sdk/openai.
const MODELS: Record<string, Model> = {
  'gpt-4o-mini': { efforts: [] },
  'gpt-4.1': { efforts: [] },
  'gpt-5-mini': { efforts: ['medium', 'minimal', 'low', 'high'] },
  'gpt-5.6-luna': { efforts: ['medium', 'none', 'low', 'high', 'xhigh', 'max'], toolsNeedResponses: true },
  'gpt-6-astra': { efforts: ['medium', 'low', 'high', 'xhigh', 'max'], toolsNeedResponses: true },
  'deepseek-v4-pro': { efforts: [], deepseek: true },
}

export function errorBody(status: number, message: string, code?: string, param?: string) {
  const type = status >= 500 ? 'server_error' : 'invalid_request_error'
  return { error: { message, type, param: param ?? null, code: code ?? null } satisfies ErrorObject }
}

export function refuse(message: string, param?: string, code?: string, status = 400): never {
  throw new Refusal(status, errorBody(status, message, code, param))
}

const isAzure = (url: URL) => url.pathname.startsWith('/openai/')

/** Checks the key and the model's name. */
export function admit({ url, headers, key, model }: Call<unknown>): Model {
  const bearer = headers.authorization?.replace(/^Bearer /, '')
  if (isAzure(url)) {
    const refuseAsAzure = (status: number, code: string, message: string) => {
      throw new Refusal(status, { error: { code, message } })
    }
    if ((headers['api-key'] ?? bearer) !== key) {
      refuseAsAzure(401, '401', 'Access denied due to invalid subscription key or wrong API endpoint.')
    }
    if (!url.pathname.startsWith('/openai/v1/') && !url.searchParams.has('api-version')) {
      refuseAsAzure(404, '404', 'Resource not found')
    }
    return (
      MODELS[model] ??
      refuseAsAzure(404, 'DeploymentNotFound', 'The API deployment for this resource does not exist.')
    )
  }
  if (bearer !== key) {
    const message = `Incorrect API key provided: ${bearer}. You can find your API key at https://platform.openai.com/account/api-keys.`
    refuse(message, undefined, 'invalid_api_key', 401)
  }
  if (MODELS[model]) return MODELS[model]
  if (url.pathname.endsWith('/responses')) {
    refuse(`The requested model '${model}' does not exist.`, 'model', 'model_not_found')
  }
  const message = `The model \`${model}\` does not exist or you do not have access to it.`
  refuse(message, undefined, 'model_not_found', 404)
}

export function refuseParameter(name: string, advice = ''): never {
  const message = `Unsupported parameter: '${name}' is not supported with this model.${advice}`
  refuse(message, name, 'unsupported_parameter')
}

/** Whether the model reasons at this effort, which must be one that it takes. */
export function reasons(name: string, effort: string | null | undefined, param: string): boolean {
  const efforts = MODELS[name]?.efforts ?? []
  if (effort && efforts.length === 0) refuseParameter(param)
  if (effort && !efforts.includes(effort)) {
    const supported = efforts.map((value) => `'${value}'`).join(', ')
    const message = `Unsupported value: '${effort}' is not supported with the '${name}' model. Supported values are: ${supported}.`
    refuse(message, param, 'unsupported_value')
  }
  return (effort ?? efforts[0] ?? 'none') !== 'none'
}

export function checkStrict(
  kind: 'function' | 'response_format',
  { name, strict }: { name: string; strict?: boolean | null },
  schema: unknown,
  param: string,
): void {
  const fault = strict && openaiStrictFault(schema)
  const code = kind === 'function' ? 'invalid_function_parameters' : 'invalid_json_schema'
  if (fault) refuse(`Invalid schema for ${kind} '${name}': ${fault}`, param, code)
}
