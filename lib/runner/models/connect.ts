import type { ModelSettings } from '@/lib/contracts/agent'
import { messageOf } from '@/lib/domain/errors'
import { FAILURES } from '@/lib/domain/trial/execution'
import { isPlainObject, parseJson, stringifyJson } from '@/lib/values/json'
import { failureOfResponse } from './failed-response'
import { HttpTimeout, postJson } from './http'
import { type Answer, type Model, ModelFailure, type RelayableRequest, SlowAnswer } from './model'
import { choosePricing, tokensOfAnswer } from './prices'
import { ChatStream } from './protocols/chat-stream'
import { routeModel } from './providers'
import { Throttle, throttleOf } from './throttle'

type Settings = ModelSettings & { simulated?: boolean }

function jsonOrNull(text: string): unknown {
  try {
    return parseJson(text)
  } catch {
    return null
  }
}

/** Objects are joined, so that an `output_config` of the author's keeps the format that a call asks for. */
function withExtraFields(body: Record<string, unknown>, extra: Record<string, unknown> = {}): unknown {
  const fields = Object.entries(extra).map(([name, value]) => {
    const own = body[name]
    return [name, isPlainObject(own) && isPlainObject(value) ? { ...own, ...value } : value] as const
  })
  return { ...body, ...Object.fromEntries(fields) }
}

/** `shared` is what the eval's `setup` returned. Nothing is sent until the first call. */
export async function connectModel(settings: Settings, shared: unknown): Promise<Model> {
  const { model: name } = settings
  const { provider, modelId, baseUrl, key, keyVariable, mayReportCost } = routeModel(settings, shared)
  const { protocol } = provider
  const pricing = await choosePricing(settings, provider.id)
  const basePath = baseUrl.pathname.replace(/\/+$/, '')
  const endpoint = baseUrl.origin + basePath
  const url = Object.assign(new URL(baseUrl), { pathname: protocol.path(basePath) })
  const headers = protocol.headers(key)
  const throttle = throttleOf(endpoint)
  /** One model can be down while the endpoint's others answer. */
  const outage = new Throttle()
  /** Null until an answer shows it, for a model that may state its cost. */
  let hasCost = pricing.has(modelId) ? true : mayReportCost ? null : false

  function unanswered(error: unknown, timeoutSeconds?: number): ModelFailure {
    if (error instanceof HttpTimeout) {
      return new SlowAnswer('timeout', `${name} did not answer within ${timeoutSeconds} s.`, null, null)
    }
    const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error)
    const message = `${name} could not be reached at ${endpoint}: ${cause}`
    return new ModelFailure('provider_unavailable', message, null, null)
  }

  function estimate(answer: Pick<Answer, 'usage' | 'model' | 'cacheWrites'>): number | null {
    const tokens = tokensOfAnswer(answer)
    return tokens && pricing.priceOf(tokens, answer.model ?? modelId)
  }

  async function post(request: RelayableRequest, signal: AbortSignal): Promise<Answer> {
    const { temperature = settings.temperature, maxOutputTokens = settings.maxOutputTokens } = request
    const fields = protocol.body({ ...request, modelId, temperature, maxOutputTokens })
    const body = stringifyJson(withExtraFields(fields, settings.extraBody))
    const sentAt = performance.now()
    const stream = request.relay?.onChunk && new ChatStream(request.relay.onChunk)
    const onEvent = stream && ((data: string) => stream.add(jsonOrNull(data) ?? data))
    const timeoutSeconds = settings.timeoutSeconds ?? request.defaultTimeoutSeconds
    const options = { headers, signal, onEvent, timeoutMs: timeoutSeconds && timeoutSeconds * 1000 }
    const response = await postJson(url, body, options).catch((error: unknown) => {
      throw signal.aborted ? signal.reason : unanswered(error, timeoutSeconds)
    })
    const json = stream?.whole() ?? jsonOrNull(response.body)
    const answer = response.status < 300 ? protocol.read(json) : null
    if (answer) return answer
    const failure = failureOfResponse(response, json, { name, keyVariable })
    const used = response.status < 300 && protocol.readUsage?.(json)
    if (used) failure.spent = { usage: used.usage, estimated_cost_usd: estimate({ ...used, model: null }) }
    if (failure.code === 'rate_limited') throttle.limited(sentAt, failure.retryAfterMs)
    else if (FAILURES[failure.code].retryable) outage.pause(failure.retryAfterMs ?? 0)
    throw failure
  }

  return {
    name,
    endpoint,
    get costUnknown() {
      return hasCost === false
    },
    async call(request, signal, whileHeld = (wait) => wait) {
      for (const gate of [outage, throttle]) {
        const held = gate.admit(signal)
        if (held) await whileHeld(held)
      }
      const answer = await post(request, signal)
      throttle.answered()
      const estimatedCostUsd = estimate(answer)
      hasCost ||= (answer.usage.cost_usd ?? estimatedCostUsd) !== null
      return { ...answer, estimatedCostUsd }
    },
  }
}
