import {
  type ExecutionResult,
  type FailureCode,
  type Phase,
  PHASE_NAMES,
  type StopReason,
} from '@/lib/domain/trial/execution'
import type { PluralReceipt, PluralResult } from './documents'

const FAILURE_BY_CODE = new Map<string | null, FailureCode>([
  ['rate_limited', 'rate_limited'],
  ['provider_unavailable', 'provider_unavailable'],
  ['authentication', 'authentication'],
  ['invalid_request', 'invalid_request'],
  ['harness_failed', 'harness_failed'],
  ['protocol_failed', 'harness_failed'],
  ['evidence_missing', 'harness_failed'],
  ['runtime_unavailable', 'environment_failed'],
  ['environment_failed', 'environment_failed'],
  ['verifier_failed', 'verifier_failed'],
  ['configuration', 'configuration'],
  ['lock_incompatible', 'configuration'],
  ['tito_unsupported', 'configuration'],
])

export function phasesOf({ phases }: PluralReceipt): Phase[] {
  return phases.flatMap(({ name: given, started_at, completed_at }) => {
    const name = given === 'verification' ? 'scoring' : PHASE_NAMES.find((known) => known === given)
    return name && started_at && completed_at ? [{ name, started_at, completed_at }] : []
  })
}

/** Plural has one code for whatever ran out of time. */
function timeoutOf(receipt: PluralReceipt, stopReason: StopReason | null): FailureCode {
  if (phasesOf(receipt).some(({ name }) => name === 'scoring')) return 'verifier_failed'
  return stopReason === 'harness_timeout' || stopReason === 'max_seconds' ? 'harness_timeout' : 'timeout'
}

/** Null for an execution that reached its Verifiers and got their results. */
export function failureOf(
  { status, error_code: code, error_message: message, receipt }: PluralResult,
  stopReason: StopReason | null,
): Pick<ExecutionResult, 'status' | 'error_code' | 'error_message'> | null {
  if (status === 'cancelled' || code === 'cancelled') {
    return { status: 'cancelled', error_code: null, error_message: message }
  }
  if (status !== 'failed') return null
  const error_code =
    code === 'timeout' ? timeoutOf(receipt, stopReason) : (FAILURE_BY_CODE.get(code) ?? 'internal')
  const error_message = [code !== error_code && code, message].filter(Boolean).join(': ') || null
  return { status, error_code, error_message }
}
