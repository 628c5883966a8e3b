import type { ModelSettings } from '@/lib/contracts/agent'
import { TrialbookError } from '@/lib/domain/errors'
import { isPlainObject } from '@/lib/values/json'
import type { Protocol } from '@/lib/wire/protocol'
import { anthropicMessages } from '@/lib/wire/protocols/anthropic-messages'
import { gemini } from '@/lib/wire/protocols/gemini'
import { openAiChat } from '@/lib/wire/protocols/openai-chat'
import { openAiResponses } from '@/lib/wire/protocols/openai-responses'
import { readKey } from './keys'

interface Provider {
  /** The prefix of a model's name, and the provider's id in the price list. */
  id: string
  /** The first is spoken at any address. */
  protocols: readonly [Protocol, ...Protocol[]]
  /** Null where every account has its own. */
  baseUrl: string | null
  /** Matches the hosts at which Responses is the default. */
  ownHost?: RegExp
  /** Makes a base URL's path end as the API's paths need, since clients differ in how much of it they take. */
  completePath?(path: string): string
  /** Ours, and then those of the provider's own client. */
  baseUrlVariables: readonly [string, ...string[]]
  keyVariables: readonly [string, ...string[]]
  keyHeader(key: string): Record<string, string>
  /** Where a reply may state its cost. A gateway in the provider's place can add one to an OpenAI reply. */
  reportsCost: 'always' | 'through a gateway' | 'never'
}

const bearer: Provider['keyHeader'] = (key) => ({ authorization: `Bearer ${key}` })

const PROVIDERS: readonly Provider[] = [
  {
    id: 'openai',
    protocols: [openAiChat, openAiResponses],
    baseUrl: 'https://api.openai.com/v1',
    ownHost: /(^|\.)api\.openai\.com$/,
    baseUrlVariables: ['OPENAI_BASE_URL'],
    keyVariables: ['OPENAI_API_KEY'],
    keyHeader: bearer,
    reportsCost: 'through a gateway',
  },
  {
    id: 'anthropic',
    protocols: [anthropicMessages],
    baseUrl: 'https://api.anthropic.com',
    completePath: (path) => `${path.replace(/\/v1$/, '')}/v1`,
    baseUrlVariables: ['ANTHROPIC_BASE_URL'],
    keyVariables: ['ANTHROPIC_API_KEY'],
    keyHeader: (key) => ({ 'x-api-key': key }),
    reportsCost: 'never',
  },
  {
    id: 'google',
    protocols: [gemini],
    baseUrl: 'https://generativelanguage.googleapis.com',
    completePath: (path) => (/\/v1(alpha|beta)?\d*(\/|$)/.test(path) ? path : `${path}/v1beta`),
    baseUrlVariables: ['GOOGLE_BASE_URL', 'GOOGLE_GEMINI_BASE_URL'],
    keyVariables: ['GOOGLE_API_KEY', 'GEMINI_API_KEY'],
    keyHeader: (key) => ({ 'x-goog-api-key': key }),
    reportsCost: 'never',
  },
  {
    id: 'azure',
    protocols: [openAiChat, openAiResponses],
    baseUrl: null,
    ownHost: /\.azure\.(com|us|cn)$/,
    completePath: (path) => (/^$|\/openai$/.test(path) ? `${path || '/openai'}/v1` : path),
    baseUrlVariables: ['AZURE_BASE_URL', 'AZURE_OPENAI_ENDPOINT'],
    keyVariables: ['AZURE_API_KEY', 'AZURE_OPENAI_API_KEY'],
    keyHeader: (key) => ({ 'api-key': key }),
    reportsCost: 'through a gateway',
  },
  {
    id: 'openrouter',
    protocols: [openAiChat, openAiResponses],
    baseUrl: 'https://openrouter.ai/api/v1',
    baseUrlVariables: ['OPENROUTER_BASE_URL'],
    keyVariables: ['OPENROUTER_API_KEY'],
    keyHeader: bearer,
    reportsCost: 'always',
  },
]

/** The one whose protocol it is. */
export function providerOf(protocol: Protocol): Provider {
  return PROVIDERS.find(({ protocols }) => protocols.includes(protocol))!
}

/** Where any provider's clients put a key. */
export const KEY_HEADERS = ['authorization', 'x-api-key', 'x-goog-api-key', 'api-key']

/** The Responses API refuses these, so a model whose `extraBody` has one is meant for chat. */
const CHAT_ONLY_FIELD =
  /^(reasoning_effort|response_format|seed|stop|n|verbosity|logprobs|logit_bias|(frequency|presence)_penalty|max_(completion_)?tokens|web_search_options|prediction|modalities|audio)$/

/** Their reasoning models refuse chat's `max_tokens`, which is the only name for it that some other servers know. */
export function isOpenAiModel(modelId: string): boolean {
  return /^(ft:)?(gpt-(?!oss)|chatgpt-|o\d)/.test(modelId)
}

/** Where a model's calls go, and with which key. */
export interface Route {
  provider: Provider
  modelId: string
  /** The one that Trialbook's own calls speak. */
  protocol: Protocol
  /** The base URL as it was given, without credentials. */
  endpoint: string
  /** Of a path below the API's version, such as `/messages`. */
  urlOf(path: string): URL
  keyHeader: Record<string, string>
  /** What to do when the key is refused. */
  keyAdvice: string
  mayReportCost: boolean
}

function parseBaseUrl(text: string, source: string): URL {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text)
  throw new TrialbookError('invalid_input', `${source} must be a URL that starts with http:// or https://.`)
}

export function splitModelName(model: string): Pick<Route, 'provider' | 'modelId'> {
  const provider = PROVIDERS.find(({ id }) => model.startsWith(`${id}/`) && model !== `${id}/`)
  if (!provider) {
    const forms = PROVIDERS.map(({ id }) => `${id}/NAME`).join(', ')
    throw new TrialbookError(
      'usage',
      `The model "${model}" names no known provider. Write it as ${forms}. For Ollama or another compatible server, use openai/NAME and set OPENAI_BASE_URL.`,
    )
  }
  return { provider, modelId: model.slice(provider.id.length + 1) }
}

function firstSet(variables: Provider['keyVariables']): string {
  return variables.find((name) => process.env[name]?.trim()) ?? variables[0]
}

type RouteSettings = ModelSettings & { model: string }

function chooseProtocol({ protocols, ownHost }: Provider, url: URL, settings: RouteSettings): Protocol {
  const { model, api, extraBody = {} } = settings
  if (api && !protocols.includes(openAiResponses))
    throw new TrialbookError(
      'invalid_input',
      `${model} cannot have \`api\`, which chooses between OpenAI's two.`,
    )
  const prefersResponses =
    ownHost?.test(url.hostname) && !Object.keys(extraBody).some((name) => CHAT_ONLY_FIELD.test(name))
  return (api ? api === 'responses' : prefersResponses) ? openAiResponses : protocols[0]
}

export function routeModel(settings: RouteSettings, shared: unknown): Route {
  const { model, endpoint, keyVariable } = settings
  const { provider, modelId } = splitModelName(model)
  const baseUrlVariable = firstSet(provider.baseUrlVariables)
  const ownUrl = typeof endpoint === 'function' ? String(endpoint(shared)) : endpoint
  const chosenUrl = ownUrl ?? (process.env[baseUrlVariable] || undefined)
  // The provider's key is never sent to an endpoint that the eval chose, unless the eval asks for that.
  const variable = keyVariable ?? (ownUrl === undefined ? firstSet(provider.keyVariables) : null)
  const key = variable === null ? null : readKey(variable)
  if (key === null && (keyVariable !== undefined || chosenUrl === undefined))
    throw new TrialbookError('invalid_input', `${model} needs a key: set ${variable}.`)
  const address = chosenUrl ?? provider.baseUrl
  if (address === null)
    throw new TrialbookError(
      'invalid_input',
      `${model} needs your resource's address: set ${baseUrlVariable}.`,
    )
  const baseUrl = parseBaseUrl(address, ownUrl === undefined ? baseUrlVariable : `The endpoint of ${model}`)
  const basePath = baseUrl.pathname.replace(/\/+$/, '')
  const apiPath = provider.completePath?.(basePath) ?? basePath
  const isGateway = !provider.ownHost?.test(baseUrl.hostname)
  return {
    provider,
    modelId,
    protocol: chooseProtocol(provider, baseUrl, settings),
    endpoint: baseUrl.origin + basePath,
    urlOf: (path) => Object.assign(new URL(baseUrl), { pathname: apiPath + path }),
    keyHeader: key === null ? {} : provider.keyHeader(key),
    keyAdvice: variable
      ? `The key was refused: check ${variable}.`
      : 'The endpoint wants a key: name its environment variable in `keyVariable`.',
    mayReportCost: provider.reportsCost === 'always' || (provider.reportsCost !== 'never' && isGateway),
  }
}

/** Objects are joined, so that an `output_config` of the author's keeps the format that a call asks for. */
export function withExtraFields(
  body: Record<string, unknown>,
  extra?: Record<string, unknown>,
): Record<string, unknown> {
  if (!extra) return body
  const fields = Object.entries(extra).map(([name, value]) => {
    const own = body[name]
    return [name, isPlainObject(own) && isPlainObject(value) ? { ...own, ...value } : value] as const
  })
  return { ...body, ...Object.fromEntries(fields) }
}
