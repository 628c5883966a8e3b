import { messageOf } from '@/lib/domain/errors'
import { type MeteredCall, UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import type { Message } from '@/lib/domain/trial/episode'
import { type Stopwatch, timestamp } from '../execution/clock'
import { valueWithoutSecrets } from './keys'
import { type CallRequest, type Model, ModelFailure, ModelStopped, type PricedAnswer } from './model'
import { askThroughPauses } from './paused-turn'
import { withRetries } from './retry'

const DEFAULT_TIMEOUT_SECONDS = 300

interface LoggedCall extends MeteredCall {
  started_at: string
  ended_at: string
  model: string
  text: string
  finish_reason: string | null
  error: string | null
  warnings?: string[]
}

/** What a judge or a customer was sent, and each try's answer. */
export interface CallLog {
  endpoint: string | null
  messages: Message[]
  calls: LoggedCall[]
}

/** These refused a schema, and then answered without one. */
const lacksStructuredOutput = new WeakSet<Model>()

/** `json` asks for structured output where the model's server has it. */
export async function askUntilAnswered(
  model: Model,
  log: CallLog,
  cancel: AbortSignal,
  { json, tools }: Pick<CallRequest, 'json' | 'tools'> = {},
): Promise<PricedAnswer> {
  function keep({ startedAt }: Stopwatch, outcome: Partial<LoggedCall>): void {
    const blank = { model: model.name, text: '', finish_reason: null, usage: UNREPORTED_CALL, error: null }
    log.calls.push({ started_at: timestamp(startedAt), ended_at: timestamp(), ...blank, ...outcome })
  }

  function onFailure(error: unknown, watch: Stopwatch): void {
    const outcome =
      error instanceof ModelFailure
        ? { http_status: error.httpStatus, ...error.spent }
        : { http_status: null }
    keep(watch, { error: messageOf(error), ...outcome })
  }

  async function ask(request: CallRequest): Promise<PricedAnswer> {
    const [answer, watch] = await withRetries((whileHeld) => model.call(request, cancel, whileHeld), {
      signal: cancel,
      onFailure,
    })
    const {
      text,
      usage,
      warnings,
      finishReason: finish_reason,
      estimatedCostUsd: estimated_cost_usd,
    } = answer
    const about = { model: answer.model ?? model.name, ...(warnings?.length && { warnings }) }
    keep(watch, { ...about, text, finish_reason, usage, estimated_cost_usd })
    return answer
  }

  const request = {
    messages: valueWithoutSecrets(log.messages),
    tools,
    defaultTimeoutSeconds: DEFAULT_TIMEOUT_SECONDS,
  }
  if (!json || lacksStructuredOutput.has(model)) return askThroughPauses(ask, request)
  try {
    return await askThroughPauses(ask, { ...request, json })
  } catch (error) {
    if (!(error instanceof ModelFailure) || error.code !== 'invalid_request' || error instanceof ModelStopped)
      throw error
    const answer = await askThroughPauses(ask, request)
    lacksStructuredOutput.add(model)
    return answer
  }
}
