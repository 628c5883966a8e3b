import {
  createReceipt,
  type ExecutionResult,
  type ExecutionSubject,
  FAILURES,
} from '@/lib/domain/trial/execution'
import type { FinishExecutionStep } from '@/lib/domain/recorder'
import type { Played } from './player'
import { disqualified, type ServiceVersions } from './service-versions'

/** On what terms a Trial is played. */
export interface Terms {
  retriesLeft: number
  alone: boolean
}

/** Of an execution that was lost, little was measured. */
export type Ended = Omit<Played, 'measured'> & { measured: Partial<Played['measured']> }

interface Conclusion {
  step: FinishExecutionStep
  /** Null when no retry follows. */
  next: Terms | null
  /** Why there is no point in going on with the Job. */
  stopReason: string | null
}

/** A Trial that was lost with its process is played again alone, and that uses up none of its retries. */
function nextTerms({ retriesLeft, alone }: Terms, { error_code }: ExecutionResult): Terms | null {
  if (error_code === null || !FAILURES[error_code].retryable) return null
  if (error_code === 'interrupted') return { retriesLeft, alone: true }
  return retriesLeft > 0 ? { retriesLeft: retriesLeft - 1, alone } : null
}

/** What follows from an execution's end, whoever scheduled it. Null `terms` allow no retry. */
export function concludeExecution(
  subject: Omit<ExecutionSubject, 'agent'>,
  { measured, settled, ...ended }: Ended,
  { versions, terms }: { versions: ServiceVersions; terms: Terms | null },
): Conclusion {
  const { trial, executionId } = subject
  const mismatch = settled ? null : versions.admit(trial.agent, measured.service_version)
  const result = mismatch ? disqualified(ended.result, mismatch) : ended.result
  const receipt = { ...createReceipt({ ...subject, agent: versions.agentNamed(trial.agent) }), ...measured }
  const next = terms && !settled ? nextTerms(terms, result) : null
  const isKeyRefused = result.error_code === 'authentication' && !settled
  const key = { trial_id: trial.id, execution_id: executionId }
  return {
    step: { type: 'finish_execution', ...key, result, receipt, retrying: next !== null },
    next,
    stopReason: isKeyRefused ? (result.error_message ?? 'A key was refused.') : mismatch,
  }
}
