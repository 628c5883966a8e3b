import type { FailureCode } from '@/lib/domain/trial/execution'
import { explainThrown } from './load/explain'
import { withoutSecrets } from './models/keys'

/** Ends an execution. Its code says whose fault that is, and whether to try again. */
export class ExecutionFailure extends Error {
  readonly code: FailureCode

  constructor(code: FailureCode, message: string) {
    super(withoutSecrets(message))
    this.code = code
  }
}

/** An `ExecutionFailure` keeps its code. Any other error gets this one. */
export function blame(code: FailureCode, context: string, error: unknown): ExecutionFailure {
  if (error instanceof ExecutionFailure) return error
  return new ExecutionFailure(code, `${context}: ${explainThrown(error)}`)
}
