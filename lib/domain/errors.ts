export type ErrorCode =
  /** The command or call was written wrongly. */
  | 'usage'
  /** A file, form or body cannot be accepted. */
  | 'invalid_input'
  | 'unauthenticated'
  /** The caller is known, but lacks the role or the project. */
  | 'forbidden'
  | 'not_found'
  | 'too_large'
  | 'rate_limited'
  /** The request is well formed, but the record's state forbids it. */
  | 'conflict'
  /** Something that we depend on, such as the database or a port, cannot be had. */
  | 'unavailable'

export const HTTP_STATUSES: Record<ErrorCode, number> = {
  usage: 400,
  invalid_input: 422,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  too_large: 413,
  rate_limited: 429,
  conflict: 409,
  unavailable: 503,
}

interface ErrorDetails {
  cause?: unknown
  /** A message for each form field at fault. */
  fields?: Record<string, string>
  /** What an id or name was meant to find in the store. */
  missing?: 'Job' | 'Trial'
}

/** An expected failure, with a message written for the user. */
export class TrialbookError extends Error {
  override readonly name = 'TrialbookError'
  readonly code: ErrorCode
  readonly fields: Record<string, string>
  readonly missing: ErrorDetails['missing']

  constructor(code: ErrorCode, message: string, { cause, fields = {}, missing }: ErrorDetails = {}) {
    super(message, { cause })
    this.code = code
    this.fields = fields
    this.missing = missing
  }
}

/** Goes by name: the CLI, pages and routes each load their own copy of this class. */
export function isTrialbookError(error: unknown, code?: ErrorCode): error is TrialbookError {
  if (!(error instanceof Error) || error.name !== 'TrialbookError') return false
  return code === undefined || (error as TrialbookError).code === code
}

export function messageOf(error: unknown): string {
  if (typeof error !== 'object' || error === null) return String(error)
  return 'message' in error ? String(error.message) : 'an object with no message was thrown'
}
