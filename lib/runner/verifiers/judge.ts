import { setTimeout as sleep } from 'node:timers/promises'
import type { Message } from '@/lib/domain/episode'
import { messageOf } from '@/lib/domain/errors'
import { formatCount } from '@/lib/domain/format'
import type { VerifierDefinition } from '@/lib/domain/plan'
import { type MeteredCall, sumUsage, UNREPORTED_CALL, usageOfCall } from '@/lib/domain/usage'
import type { VerifierResult } from '@/lib/domain/verifier-result'
import type { Evidence } from '@/lib/sdk/verifier'
import { timestamp } from '../execution/clock'
import { type Model, ModelFailure, type PricedAnswer } from '../models/model'
import { waitBeforeRetry } from '../models/retry'
import { writeBrief } from './brief'
import { brokenResult } from './broken'
import { MAX_EXHIBIT_LENGTH, presentEvidence } from './exhibit'
import { readGrade } from './grade'

const CUT_NOTE = `The evidence was over ${formatCount(MAX_EXHIBIT_LENGTH)} characters, so the judge saw it with the middle cut out.`

interface JudgeCall extends MeteredCall {
  started_at: string
  ended_at: string
  model: string
  text: string
  finish_reason: string | null
  error: string | null
}

/** What a judge was sent, and each try's answer. */
export interface JudgeLog {
  endpoint: string
  messages: Message[]
  calls: JudgeCall[]
}

export interface Judgement {
  result: VerifierResult
  log: JudgeLog
  keyRefused: boolean
}

async function askUntilAnswered(model: Model, log: JudgeLog, cancel: AbortSignal): Promise<PricedAnswer> {
  for (let tries = 1; ; tries += 1) {
    const thisTry = { started_at: timestamp(), held: false }
    const keep = (outcome: Partial<JudgeCall>): void => {
      const blank = { model: model.name, text: '', finish_reason: null, usage: UNREPORTED_CALL, error: null }
      log.calls.push({ started_at: thisTry.started_at, ended_at: timestamp(), ...blank, ...outcome })
    }
    try {
      const answer = await model.call({ messages: log.messages }, cancel, async (wait) => {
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
      keep({ error: messageOf(error), http_status: error instanceof ModelFailure ? error.httpStatus : null })
      const waitMs = waitBeforeRetry(error, tries)
      if (waitMs === null) throw error
      await sleep(waitMs, null, { signal: cancel })
    }
  }
}

/** Whatever goes wrong is this Verifier's error, with what was spent: the Agent is never run again for it. */
export async function runJudge(
  model: Model,
  definition: VerifierDefinition,
  evidence: Evidence,
  cancel: AbortSignal,
): Promise<Judgement> {
  const exhibit = presentEvidence(evidence)
  const messages = [
    { role: 'system', content: writeBrief(definition) },
    { role: 'user', content: exhibit.text },
  ]
  const log: JudgeLog = { endpoint: model.endpoint, messages, calls: [] }
  let result: VerifierResult
  let keyRefused = false
  try {
    result = readGrade(definition, await askUntilAnswered(model, log, cancel), evidence.episode.length)
  } catch (error) {
    const reply = log.calls.at(-1)?.text
    result = { ...brokenResult(definition, error), evidence: reply ? [`The judge replied: ${reply}`] : [] }
    keyRefused = error instanceof ModelFailure && error.code === 'authentication'
  }
  if (exhibit.wasCut) result.evidence.unshift(CUT_NOTE)
  return { result: { ...result, usage: sumUsage(log.calls.map(usageOfCall)) }, log, keyRefused }
}
