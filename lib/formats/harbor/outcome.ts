import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import type { ExecutionResult, FailureCode, StopReason } from '@/lib/domain/trial/execution'
import { providerFailureIn } from '../import/provider-failure'
import type { TrialResult } from './documents'

type Outcome = Pick<ExecutionResult, 'status' | 'error_code' | 'error_message' | 'stop_reason'>

type Part = Pick<TrialResult, 'exception_info' | 'agent_execution' | 'verifier'>

const AGENT_TIMEOUT = 'AgentTimeoutError'
const FINISH_TOOLS = ['mark_task_complete', 'finish']

const FAILURE_BY_EXCEPTION: readonly [RegExp, FailureCode][] = [
  [/^AgentTimeout/, 'harness_timeout'],
  [/Verifier|Reward|TestsDir/, 'verifier_failed'],
  [/Environment|Setup|Sandbox|Docker|Daytona/, 'environment_failed'],
]

/** What ended the Trial, and the phases that it had reached. In a multi-step Trial, only a step may tell. */
function brokenPartOf(result: TrialResult | null): Part | undefined {
  return [...(result?.step_results ?? []), result ?? []].flat().findLast((part) => part.exception_info)
}

/** An exception that we do not know is blamed on the phase that had been reached. */
function failureOf(type: string, result: Part): FailureCode {
  const known = FAILURE_BY_EXCEPTION.find(([pattern]) => pattern.test(type))?.[1] ?? providerFailureIn(type)
  if (known) return known
  if (result.verifier?.started_at && !type.includes('Agent')) return 'verifier_failed'
  return result.agent_execution?.started_at ? 'harness_failed' : 'environment_failed'
}

/** Harbor records no stop reason. Only a timeout, or the Agent's own last word, tells it. */
function stopReasonOf(result: Part | undefined, records: readonly EpisodeRecord[]): StopReason | null {
  if (result?.exception_info)
    return result.exception_info.exception_type === AGENT_TIMEOUT ? 'harness_timeout' : null
  const last = records.filter((record) => record.kind === 'model.call').findLast(({ parent }) => !parent)
  return last?.tool_calls.some((call) => FINISH_TOOLS.includes(call.function.name)) ? 'agent_finished' : null
}

/** Only a model client's exception is read beyond its name: any other may quote the Task or the Agent's output. */
export function agentErrorOf(result: TrialResult | null): string | null {
  const broken = brokenPartOf(result)
  if (!broken?.exception_info) return null
  const { exception_type: type, exception_message: message } = broken.exception_info
  return /BadRequest|APIError/.test(type) ? `${type}: ${message}` : type
}

/** Errored does not mean unscored: after a timeout, Harbor still runs the Verifier. */
export function outcomeOf(
  result: TrialResult | null,
  isScored: boolean,
  records: readonly EpisodeRecord[],
): Outcome {
  const broken = brokenPartOf(result)
  const stop_reason = stopReasonOf(broken, records)
  const exception = broken?.exception_info
  const error_message = exception
    ? [exception.exception_type, exception.exception_message].filter(Boolean).join(': ')
    : null
  if (isScored || (result && !exception))
    return { status: 'succeeded', error_code: null, error_message, stop_reason }
  if (!broken || !exception) {
    const message = 'Harbor left neither a result nor a reward for this Trial.'
    return { status: 'failed', error_code: 'interrupted', error_message: message, stop_reason }
  }
  if (exception.exception_type === 'CancelledError') {
    return { status: 'cancelled', error_code: null, error_message, stop_reason }
  }
  return {
    status: 'failed',
    error_code: failureOf(exception.exception_type, broken),
    error_message,
    stop_reason,
  }
}
