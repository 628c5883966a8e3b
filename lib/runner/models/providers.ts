import { existsSync } from 'node:fs'
import type { ModelSettings } from '@/lib/contracts/agent'
import { TrialbookError } from '@/lib/domain/errors'
import { anthropicMessages } from './protocols/anthropic-messages'
import { readKey } from './keys'
import type { Protocol } from './model'
import { openAiChat } from './protocols/openai-chat'

interface Provider {
  /** The prefix of a model's name, and the provider's id in the price list. */
  id: string
  protocol: Protocol
  baseUrl: string
  baseUrlVariable: string
  keyVariable: string
  /** Where a reply may state its cost. A gateway in the provider's place can add one to a chat completion. */
  reportsCost: 'always' | 'through a gateway' | 'never'
}

const PROVIDERS: readonly Provider[] = [
  {
    id: 'openai',
    protocol: openAiChat,
    baseUrl: 'https://api.openai.com/v1',
    baseUrlVariable: 'OPENAI_BASE_URL',
    keyVariable: 'OPENAI_API_KEY',
    reportsCost: 'through a gateway',
  },
  {
    id: 'anthropic',
    protocol: anthropicMessages,
    baseUrl: 'https://api.anthropic.com',
    baseUrlVariable: 'ANTHROPIC_BASE_URL',
    keyVariable: 'ANTHROPIC_API_KEY',
    reportsCost: 'never',
  },
  {
    id: 'openrouter',
    protocol: openAiChat,
    baseUrl: 'https://openrouter.ai/api/v1',
    baseUrlVariable: 'OPENROUTER_BASE_URL',
    keyVariable: 'OPENROUTER_API_KEY',
    reportsCost: 'always',
  },
]

/** Where a model's calls go, and with which key. */
interface Route {
  provider: Provider
  modelId: string
  baseUrl: URL
  keyVariable: string | null
  key: string | null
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

export function routeModel({ model, endpoint, keyVariable }: ModelSettings, shared: unknown): Route {
  const { provider, modelId } = splitModelName(model)
  const ownUrl = typeof endpoint === 'function' ? String(endpoint(shared)) : endpoint
  const chosenUrl = ownUrl ?? (process.env[provider.baseUrlVariable] || undefined)
  // The provider's key is never sent to an endpoint that the eval chose, unless the eval asks for that.
  const variable = keyVariable ?? (ownUrl === undefined ? provider.keyVariable : null)
  const key = variable === null ? null : readKey(variable)
  if (key === null && (keyVariable !== undefined || chosenUrl === undefined)) {
    const caveat = existsSync('.env') ? ' The .env file is not read, so export it in the shell.' : ''
    throw new TrialbookError('invalid_input', `${model} needs a key: set ${variable}.${caveat}`)
  }
  const source = ownUrl === undefined ? provider.baseUrlVariable : `The endpoint of ${model}`
  const baseUrl = parseBaseUrl(chosenUrl ?? provider.baseUrl, source)
  const isGateway = !provider.baseUrl.startsWith(baseUrl.origin)
  return {
    provider,
    modelId,
    baseUrl,
    keyVariable: variable,
    key,
    mayReportCost: provider.reportsCost === 'always' || (provider.reportsCost !== 'never' && isGateway),
  }
}
