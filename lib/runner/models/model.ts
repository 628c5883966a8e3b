import type { ModelReply, ModelRequest } from '@/lib/contracts/harness'
import type { ProviderUsage } from '@/lib/domain/spend/provider-usage'
import { type MeteredCall, UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import type { FailureCode } from '@/lib/domain/trial/execution'
import type { ModelStop } from '@/lib/domain/trial/model-stop'
import { ExecutionFailure } from '../failure'

export interface Answer extends ModelReply, ProviderUsage {
  /** As the response named it. */
  model: string | null
  reasoning: string | null
  /** Why the reply is not whole. */
  stop: ModelStop | null
  /** The body that it was read from, where the provider speaks chat completions. */
  completion?: Record<string, unknown>
}

export interface PricedAnswer extends Answer {
  estimatedCostUsd: number | null
}

/** A chat completions request that a program wrote, on its way to the provider. */
export interface Relay {
  /** All of its fields, known to us or not. */
  fields: Record<string, unknown>
  /** Given when the program wants a stream. It is not called if the provider answers in one piece. */
  onChunk?(chunk: Record<string, unknown>): void
  /** Part of a reply has reached the program, so the call cannot be tried again. */
  readonly begun: boolean
}

export interface RelayableRequest extends ModelRequest {
  relay?: Relay
  /** For a call that no Agent's clock bounds. The model's own `timeoutSeconds` wins. */
  defaultTimeoutSeconds?: number
}

export interface Model {
  /** As requested, with its provider. */
  name: string
  /** The base URL, without credentials. */
  endpoint: string
  /** As far as is known yet, its calls have neither a reported nor an estimated cost. */
  readonly costUnknown: boolean
  /**
   * Makes exactly one HTTP call. Throws a `ModelFailure`, unless the signal ended it.
   * When a rate limit or a `Retry-After` holds the call back, `whileHeld` is given that wait to await.
   */
  call(
    request: RelayableRequest,
    signal: AbortSignal,
    whileHeld?: (wait: Promise<void>) => Promise<void>,
  ): Promise<PricedAnswer>
}

export function describeUnknownCost({ name }: Model): string {
  return (
    `The cost limit cannot be kept: ${name} gives no cost, and none can be estimated. ` +
    'Give the Agent `prices`, or remove `costUsd`.'
  )
}

/** A request with the model's settings filled in. */
export interface Call extends RelayableRequest {
  modelId: string
}

/** One provider's wire format. */
export interface Protocol {
  path(basePath: string): string
  headers(key: string | null): Record<string, string>
  body(call: Call): Record<string, unknown>
  /** Null when the body is not a reply. */
  read(body: unknown): Answer | null
  /** Of a body that is no reply, where the format can still tell what it used. */
  readUsage?(body: unknown): ProviderUsage
}

export class ModelFailure extends ExecutionFailure {
  /** Null when the provider never answered. */
  readonly httpStatus: number | null
  readonly retryAfterMs: number | null
  /** A reply that broke off midway may still be billed. */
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
