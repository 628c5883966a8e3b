import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { type ExecutionResult, FAILURES, type StopReason } from '@/lib/domain/trial/execution'
import { isTruncation, type ModelStop, stopOfError, stopOfFinishReason } from '@/lib/domain/trial/model-stop'

/** What a source calls an ending that it did not look into. */
const UNEXPLAINED: readonly (StopReason | null)[] = [null, 'agent_response', 'error']

function stopOfLastCall(records: readonly EpisodeRecord[], hasBroken: boolean): ModelStop | null {
  const last = records.filter((record) => record.kind === 'model.call').findLast(({ parent }) => !parent)
  // A reply that was cut off does not explain an exception, which may have come from a grader.
  return stopOfError(last?.error) ?? (hasBroken ? null : stopOfFinishReason(last?.finish_reason))
}

/**
 * Names an ending that the Agent's model brought about, by its last call or by `agentError`. Where the source
 * broke off without a score, the Trial is the Agent's failure, and so counts as 0.
 */
export function withModelStop(
  result: ExecutionResult,
  records: readonly EpisodeRecord[],
  agentError?: string | null,
): ExecutionResult {
  const { status, error_code, stop_reason, terminated, truncated } = result
  const culprit = error_code && FAILURES[error_code].culprit
  if (status === 'cancelled' || terminated || !UNEXPLAINED.includes(stop_reason)) return result
  if (culprit === 'verifier' || culprit === 'environment') return result
  const stop =
    stopOfError(agentError) ?? stopOfLastCall(records, error_code !== null || result.error_message !== null)
  if (!stop) return result
  return {
    ...result,
    stop_reason: stop,
    truncated: isTruncation(stop) || truncated,
    error_code: error_code && 'harness_failed',
  }
}
