import type { LanguageModelV3CallOptions } from '@ai-sdk/provider'
import type { ModelSettings } from '@/lib/contracts/agent'
import type { ModelRequest } from '@/lib/contracts/harness'
import type { ProviderUsage } from '@/lib/domain/spend/provider-usage'
import { type MeteredCall, UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import type { FailureCode, ProtocolName } from '@/lib/domain/trial/execution'
import type { ModelStop } from '@/lib/domain/trial/model-stop'
import type { Answer } from '@/lib/wire/protocol'
import { ExecutionFailure } from '../failure'

export interface PricedAnswer extends Answer {
  estimatedCostUsd: number | null
  /** About settings that could not be sent as they were given. */
  warnings?: string[]
}

/** A request with what only Trialbook's own callers can add. */
export interface CallRequest extends ModelRequest {
  /** Settings that the provider's package sends, or warns of. */
  sdkOptions?: Pick<
    LanguageModelV3CallOptions,
    'topK' | 'presencePenalty' | 'frequencyPenalty' | 'seed' | 'providerOptions'
  >
  /** More fields for the body. The model's own `extraBody` wins. */
  extraBody?: Record<string, unknown>
  /** The names of settings that the caller could not put into this request. */
  unsent?: string[]
  /** For a call that no Agent's clock bounds. The model's own `timeoutSeconds` wins. */
  defaultTimeoutSeconds?: number
  /** Aborts when the caller has stopped waiting, as a client does at its own timeout. */
  abandoned?: AbortSignal | null
}

/** Ends the waits before a try. A try that was sent may be billed, so it goes on without its caller. */
export function signalOfWaits({ abandoned }: CallRequest, signal: AbortSignal): AbortSignal {
  return abandoned ? AbortSignal.any([signal, abandoned]) : signal
}

/** When a rate limit or a `Retry-After` holds a call back, this is given that wait to await. */
export type WhileHeld = (wait: Promise<void>) => Promise<void>

export interface Model {
  /** As requested, with its provider. */
  name: string
  /** The base URL, without credentials. Null for a model object, which does not tell. */
  endpoint: string | null
  protocol: ProtocolName
  /** As far as is known yet, its calls have neither a reported nor an estimated cost. */
  readonly costUnknown: boolean
  /** Makes one try. Throws a `ModelFailure`, unless the signal ended it. */
  call(request: CallRequest, signal: AbortSignal, whileHeld?: WhileHeld): Promise<PricedAnswer>
}

/** As it is shown and pinned. */
export function nameOfModel(model: ModelSettings['model']): string {
  return typeof model === 'string' ? model : `${model.provider}/${model.modelId}`
}

/** Those that change what a model is sent. One that is not set leaves a pin as it was without it. */
export function pinnedSettings(settings: Partial<ModelSettings>): Record<string, unknown> {
  const { api, temperature, maxOutputTokens, reasoning, extraBody } = settings
  return { api, temperature, maxOutputTokens, reasoning, extraBody }
}

export function describeUnknownCost({ name }: Model): string {
  return (
    `The cost limit cannot be kept: ${name} gives no cost, and none can be estimated. ` +
    'Give the Agent `prices`, or remove `costUsd`.'
  )
}

export class ModelFailure extends ExecutionFailure {
  /** Null when the provider never answered. */
  readonly httpStatus: number | null
  readonly retryAfterMs: number | null
  /** A reply that broke off midway may still be billed. */
  used: ProviderUsage | null = null
  spent: Omit<MeteredCall, 'http_status'> = { usage: UNREPORTED_CALL }

  constructor(code: FailureCode, message: string, httpStatus: number | null, retryAfterMs: number | null) {
    super(code, message)
    this.httpStatus = httpStatus
    this.retryAfterMs = retryAfterMs
  }
}

/** A call that failed through the conversation or the model, and not through the provider. */
export class ModelStopped extends ModelFailure {
  constructor(
    readonly stop: ModelStop,
    message: string,
    httpStatus: number,
  ) {
    super('invalid_request', message, httpStatus, null)
  }
}

/** The provider had the request, and its answer took longer than the call was allowed. */
export class SlowAnswer extends ModelFailure {}
