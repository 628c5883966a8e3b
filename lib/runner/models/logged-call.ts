import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf } from '@/lib/domain/errors'
import { type MeteredCall, UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import type { Message } from '@/lib/domain/trial/episode'
import { timestamp } from '../execution/clock'
import { valueWithoutSecrets } from './keys'
import { type Model, ModelFailure, type PricedAnswer } from './model'
import { waitBeforeRetry } from './retry'

const DEFAULT_TIMEOUT_SECONDS = 300

interface LoggedCall extends MeteredCall {
  started_at: string
  ended_at: string
  model: string
  text: string
  finish_reason: string | null
  error: string | null
}

/** What a judge or a customer was sent, and each try's answer. */
export interface CallLog {
  endpoint: string
  messages: Message[]
  calls: LoggedCall[]
}

export async function askUntilAnswered(
  model: Model,
  log: CallLog,
  cancel: AbortSignal,
  /** A JSON Schema for the reply, where the provider takes one. */
  { json }: { json?: Record<string, unknown> } = {},
): Promise<PricedAnswer> {
  const request = {
    messages: valueWithoutSecrets(log.messages),
    defaultTimeoutSeconds: DEFAULT_TIMEOUT_SECONDS,
    ...(json && { json, jsonIfOffered: true }),
  }
  for (let tries = 1; ; tries += 1) {
    const thisTry = { started_at: timestamp(), held: false }
    const keep = (outcome: Partial<LoggedCall>): void => {
      const blank = { model: model.name, text: '', finish_reason: null, usage: UNREPORTED_CALL, error: null }
      log.calls.push({ started_at: thisTry.started_at, ended_at: timestamp(), ...blank, ...outcome })
    }
    try {
      const answer = await model.call(request, cancel, async (wait) => {
        thisTry.held = true
        await wait
        Object.assign(thisTry, { started_at: timestamp(), held: false })
      })
      const { text, usage, finishReason: finish_reason, estimatedCostUsd: estimated_cost_usd } = answer
      keep({ model: answer.model ?? model.name, text, finish_reason, usage, estimated_cost_usd })
      return answer
    } catch (error) {
      // A call that was still held back was never sent.
      if (thisTry.held) throw error
      const outcome =
        error instanceof ModelFailure
          ? { http_status: error.httpStatus, ...error.spent }
          : { http_status: null }
      keep({ error: messageOf(error), ...outcome })
      const waitMs = waitBeforeRetry(error, tries)
      if (waitMs === null) throw error
      await sleep(waitMs, null, { signal: cancel })
    }
  }
}
