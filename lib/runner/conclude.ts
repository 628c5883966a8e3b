import {
  createReceipt,
  type ExecutionResult,
  type ExecutionSubject,
  FAILURES,
  stopsJob,
} from '@/lib/domain/trial/execution'
import type { EndingCause } from '@/lib/domain/job/ending-cause'
import type { FinishExecutionStep } from '@/lib/domain/recorder'
import type { Played } from './player'
import { disqualified, type ServiceVersions } from './service-versions'

/** What a Trial's next execution is allowed. */
export interface RetryState {
  retriesLeft: number
  /** Nothing else may be played beside it. */
  alone: boolean
}

/** An execution that has ended. One that was lost has only some of its measurements. */
export type Ended = Omit<Played, 'measured'> & { measured: Partial<Played['measured']> }

interface Conclusion {
  step: FinishExecutionStep
  /** Null when no retry follows. */
  next: RetryState | null
  /** Why there is no point in going on with the Job. */
  stopCause: EndingCause | null
}

/** A Trial that was lost with its process is played again alone, and that uses up none of its retries. */
function nextRetry({ retriesLeft, alone }: RetryState, { error_code }: ExecutionResult): RetryState | null {
  if (error_code === null || !FAILURES[error_code].retryable) return null
  if (error_code === 'interrupted') return { retriesLeft, alone: true }
  return retriesLeft > 0 ? { retriesLeft: retriesLeft - 1, alone } : null
}

/** What follows from an execution's end, whoever scheduled it. A null `retry` allows none. */
export function concludeExecution(
  subject: Omit<ExecutionSubject, 'agent'>,
  { measured, settled, ...ended }: Ended,
  { versions, retry }: { versions: ServiceVersions; retry: RetryState | null },
): Conclusion {
  const { trial, executionId } = subject
  const mismatch = settled ? null : versions.admit(trial.agent, measured.service_version)
  const result = mismatch ? disqualified(ended.result, mismatch) : ended.result
  const receipt = { ...createReceipt({ ...subject, agent: versions.agentNamed(trial.agent) }), ...measured }
  const next = retry && !settled ? nextRetry(retry, result) : null
  const code = result.error_code === 'unknown_model' ? 'unknown_model' : 'key_refused'
  const key = { trial_id: trial.id, execution_id: executionId }
  return {
    step: { type: 'finish_execution', ...key, result, receipt, retrying: next !== null },
    next,
    stopCause:
      stopsJob(result.error_code) && !settled ? { code, message: result.error_message ?? '' } : mismatch,
  }
}
