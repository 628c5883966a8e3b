import type { FailureCode } from '@/lib/domain/execution'
import type { CallUsage } from '@/lib/domain/usage'
import type { ModelSettings } from '@/lib/sdk/agent'
import type { ModelReply, ModelRequest } from '@/lib/sdk/harness'
import { ExecutionFailure } from '../failure'

export interface Answer extends ModelReply {
  /** As the response named it. */
  model: string | null
  reasoning: string | null
  usage: CallUsage
}

export interface PricedAnswer extends Answer {
  estimatedCostUsd: number | null
}

export interface Model {
  /** As requested, with its provider. */
  name: string
  /** The base URL, without credentials. */
  endpoint: string
  /** Makes exactly one HTTP call. Throws a `ModelFailure`, unless the signal ended it. */
  call(request: ModelRequest, signal: AbortSignal): Promise<PricedAnswer>
}

/** One provider's wire format. */
export interface Protocol {
  path: string
  headers(key: string | null): Record<string, string>
  body(modelId: string, request: ModelRequest, settings: ModelSettings): unknown
  /** Null when the body is not a reply. */
  read(body: unknown): Answer | null
}

export class ModelFailure extends ExecutionFailure {
  /** Null when the provider never answered. */
  readonly httpStatus: number | null
  readonly retryAfterMs: number | null

  constructor(code: FailureCode, message: string, httpStatus: number | null, retryAfterMs: number | null) {
    super(code, message)
    this.httpStatus = httpStatus
    this.retryAfterMs = retryAfterMs
  }
}
