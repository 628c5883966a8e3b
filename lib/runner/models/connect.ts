import type { AiSdkModel, ModelSettings } from '@/lib/contracts/agent'
import { TrialbookError } from '@/lib/domain/errors'
import { callModelObject } from './ai-sdk/model-object'
import type { SdkAnswer } from './ai-sdk/result'
import { loadProviderPackage } from './ai-sdk/provider-package'
import { Meter } from './meter'
import { type CallRequest, type Model, nameOfModel, signalOfWaits } from './model'
import { choosePricing } from './prices'
import { routeModel, splitModelName } from './providers'
import { warnOnce } from './warnings'

type Settings = ModelSettings & { simulated?: boolean }

interface Connection extends Pick<Model, 'endpoint' | 'protocol'> {
  mayReportCost: boolean
  call(request: CallRequest, signal: AbortSignal): Promise<SdkAnswer>
}

/** The AI SDK's names for providers, where the price list's differ. */
const LISTED_AS: Record<string, string> = {
  'amazon-bedrock': 'aws',
  bedrock: 'aws',
  vertex: 'google',
  xai: 'x-ai',
}

/** A model as the price list knows it. */
export function identifyModel(model: Settings['model']): { providerId: string; modelId: string } {
  if (typeof model === 'string') {
    const { provider, modelId } = splitModelName(model)
    return { providerId: provider.id, modelId }
  }
  const [name = ''] = model.provider.split('.')
  return { providerId: LISTED_AS[name] ?? name, modelId: model.modelId }
}

async function connectByName(settings: Settings & { model: string }, shared: unknown): Promise<Connection> {
  const route = routeModel(settings, shared)
  const { endpoint, protocol, mayReportCost } = route
  return {
    endpoint,
    protocol: protocol.name,
    mayReportCost,
    call: await loadProviderPackage(route, settings),
  }
}

function connectObject(model: AiSdkModel, settings: Settings): Connection {
  const stray = (['api', 'endpoint', 'keyVariable', 'extraBody'] as const).find((name) => settings[name])
  if (stray) {
    const problem = `${nameOfModel(model)} is a model object, which writes and sends its own requests, so it cannot have \`${stray}\`.`
    throw new TrialbookError('invalid_input', problem)
  }
  const call: Connection['call'] = (request, signal) => callModelObject(model, request, settings, signal)
  return { endpoint: null, protocol: 'ai-sdk', mayReportCost: true, call }
}

/** `shared` is what the eval's `setup` returned. Nothing is sent until the first call. */
export async function connectModel(settings: Settings, shared: unknown): Promise<Model> {
  const { model } = settings
  const name = nameOfModel(model)
  const { providerId, modelId } = identifyModel(model)
  const { endpoint, protocol, mayReportCost, call } =
    typeof model === 'string'
      ? await connectByName({ ...settings, model }, shared)
      : connectObject(model, settings)
  const pricing = await choosePricing(settings, providerId)
  const meter = new Meter({ modelId, address: endpoint ?? providerId, pricing, mayReportCost })

  async function ask(request: CallRequest, signal: AbortSignal): Promise<SdkAnswer> {
    const {
      temperature = settings.temperature,
      maxOutputTokens = settings.maxOutputTokens,
      reasoning = settings.reasoning,
      ...rest
    } = request
    const answer = await call({ temperature, maxOutputTokens, reasoning, ...rest }, signal)
    for (const warning of answer.warnings) warnOnce(`${name}: ${warning}`)
    return answer
  }

  return {
    name,
    endpoint,
    protocol,
    get costUnknown() {
      return meter.costUnknown
    },
    call: (request, signal, whileHeld) =>
      meter.measure(() => ask(request, signal), signalOfWaits(request, signal), whileHeld),
  }
}
