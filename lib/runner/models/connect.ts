import { messageOf } from '@/lib/domain/errors'
import { stringifyJson } from '@/lib/domain/json'
import type { ModelSettings } from '@/lib/sdk/agent'
import { HttpTimeout, postJson } from './http'
import { type Model, ModelFailure } from './model'
import { type Estimator, estimatorOfPriceList, estimatorOfPrices } from './prices'
import { routeModel } from './providers'
import { failureOfResponse } from './refusal'

const DEFAULT_TIMEOUT_SECONDS = 300

type Settings = ModelSettings & { simulated?: boolean }

async function chooseEstimator({ prices, simulated }: Settings, providerId: string): Promise<Estimator> {
  if (prices) return estimatorOfPrices(prices)
  return simulated ? () => null : estimatorOfPriceList(providerId)
}

function jsonOrNull(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return null
  }
}

/** `shared` is what the eval's `setup` returned. Nothing is sent until the first call. */
export async function connectModel(settings: Settings, shared: unknown): Promise<Model> {
  const { model: name, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = settings
  const { provider, modelId, baseUrl, key, keyVariable } = routeModel(settings, shared)
  const { protocol } = provider
  const estimate = await chooseEstimator(settings, provider.id)
  const basePath = baseUrl.pathname.replace(/\/+$/, '')
  const endpoint = baseUrl.origin + basePath
  const url = Object.assign(new URL(baseUrl), { pathname: `${basePath}/${protocol.path}` })
  const options = { headers: protocol.headers(key), timeoutMs: timeoutSeconds * 1000 }

  function unanswered(error: unknown): ModelFailure {
    if (error instanceof HttpTimeout) {
      return new ModelFailure('timeout', `${name} did not answer within ${timeoutSeconds} s.`, null, null)
    }
    const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error)
    const message = `${name} could not be reached at ${endpoint}: ${cause}`
    return new ModelFailure('provider_unavailable', message, null, null)
  }

  return {
    name,
    endpoint,
    async call(request, signal) {
      const body = stringifyJson(protocol.body(modelId, request, settings))
      const response = await postJson(url, body, { ...options, signal }).catch((error: unknown) => {
        throw signal.aborted ? signal.reason : unanswered(error)
      })
      const json = jsonOrNull(response.body)
      const answer = response.status < 300 ? protocol.read(json) : null
      if (!answer) throw failureOfResponse(response, json, { name, keyVariable })
      return { ...answer, estimatedCostUsd: estimate(answer.usage, answer.model ?? modelId) }
    },
  }
}
