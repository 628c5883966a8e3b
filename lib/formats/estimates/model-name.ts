import type { ListedModel } from '@/lib/domain/spend/price-list'

/** A client library that stands before the provider that bills, as in `openai/azure/NAME`. */
const CLIENT_PREFIX =
  /^(?:litellm(?:_proxy)?|openai-api|(?:openai|anthropic|google|mistral)(?=\/(?:azure|bedrock|vertex)\/))\//

/** The spellings that the price list does not know by itself. */
const PROVIDER_IDS = new Map([
  ['grok', 'x-ai'],
  ['azureai', 'azure'],
  ['azure_ai', 'azure'],
])

function parseModelName(name: string): ListedModel {
  const path = name
    .toLowerCase()
    .replace(/^(\w+)--/, '$1/')
    .replace(CLIENT_PREFIX, '')
    .replace(/(^|\/)models\/(?=gemini)/, '$1')
  const [first = '', ...rest] = path.split('/')
  if (rest.length === 0) return { modelId: first }
  return { providerId: PROVIDER_IDS.get(first) ?? first, modelId: rest.join('/') }
}

/** A response seldom names its provider, so the Agent's stands in: a model on Ollama has no maker's price. */
export function billedModel(answered: string | null, requested: string | null): ListedModel | null {
  const asked = requested === null ? null : parseModelName(requested)
  if (answered === null || requested?.endsWith(`/${answered}`)) return asked
  return { providerId: asked?.providerId, ...parseModelName(answered) }
}
