import { statusAfterScoring } from '@/lib/domain/scoring/assessment'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import type { ExecutionResult, FailureCode, StopReason } from '@/lib/domain/trial/execution'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { providerFailureIn } from '../import/provider-failure'
import type { Sample } from './sample'

type Outcome = Pick<ExecutionResult, 'status' | 'error_code' | 'error_message' | 'stop_reason' | 'truncated'>

/** Inspect's other limits, such as on tokens, have no stop reason of ours. They only set `truncated`. */
const STOP_BY_LIMIT = new Map<string, StopReason>([
  ['time', 'max_seconds'],
  ['working', 'max_seconds'],
  ['message', 'max_turns'],
  ['turn', 'max_turns'],
  ['cost', 'max_cost'],
  ['context', 'max_context'],
])

function failureOf(error: string, records: readonly EpisodeRecord[]): FailureCode {
  const known = providerFailureIn(error)
  if (known) return known
  const last = records.at(-1)
  if (/BadRequest/.test(error)) return 'invalid_request'
  if (last?.kind === 'model.call' && last.error !== null) return 'provider_unavailable'
  return /sandbox|docker|PrerequisiteError/i.test(error) ? 'environment_failed' : 'harness_failed'
}

function ownStopReason(records: readonly EpisodeRecord[]): StopReason | null {
  const last = records.filter((record) => record.kind === 'model.call').findLast(({ parent }) => !parent)
  if (last?.tool_calls.some((call) => call.function.name === 'submit')) return 'agent_finished'
  return last?.finish_reason === 'stop' && last.tool_calls.length === 0 ? 'agent_response' : null
}

/** A limit is no error, and a sample that broke may have been scored all the same. */
export function outcomeOf(
  { error, limit }: Pick<Sample, 'error' | 'limit'>,
  results: readonly VerifierResult[],
  records: readonly EpisodeRecord[],
): Outcome {
  const stop_reason = limit ? (STOP_BY_LIMIT.get(limit.type) ?? null) : ownStopReason(records)
  const ended = { stop_reason, truncated: limit ? true : null, error_code: null, error_message: error }
  if (error === null) return { ...ended, status: 'succeeded' }
  const scoring = statusAfterScoring(results)
  if (results.length > 0 && scoring.status === 'succeeded') {
    return { ...ended, status: 'succeeded', stop_reason: 'error' }
  }
  if (/^(asyncio\.)?Cancelled/.test(error)) return { ...ended, status: 'cancelled', stop_reason: null }
  if (scoring.status === 'failed') return { ...ended, ...scoring }
  return { ...ended, status: 'failed', error_code: failureOf(error, records), stop_reason: 'error' }
}
