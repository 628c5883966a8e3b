import { isTrialbookError, messageOf, TrialbookError } from '@/lib/domain/errors'

const FULL_DISK = /^(ENOSPC|EDQUOT)$/
/** PostgreSQL's disk_full. */
const FULL_DATABASE = '53100'
/** The driver's own codes, the system's, and PostgreSQL's for a lost connection or a server that stops or starts. */
const NO_DATABASE =
  /^(CONNECTION_(CLOSED|DESTROYED)|CONNECT_TIMEOUT|ECONNREFUSED|E(HOST|NET)UNREACH|ENOTFOUND|EAI_AGAIN|08...|57P0[123])$/
/** A request that its sender gave up has this code too, but names no system call. */
const CUT_OFF = /^(ECONNRESET|EPIPE)$/

/** drizzle wraps a query's error in one whose message lists every value that was sent, and better-auth wraps that. */
function unwrap(error: unknown): unknown {
  const isWrapper = error instanceof Error && ('params' in error || error.name === 'APIError')
  return isWrapper && error.cause ? unwrap(error.cause) : error
}

function describe(error: unknown): string | null {
  if (isTrialbookError(error, 'unavailable')) return error.message
  const { code, path, syscall, cause } = (error ?? {}) as NodeJS.ErrnoException
  if (typeof code !== 'string') return null
  if (FULL_DISK.test(code))
    return `The disk is full${path ? `, so ${path} cannot be written` : ''}. Free some space.`
  // When the database hangs up, its last words are the cause.
  if ([code, (cause as NodeJS.ErrnoException | undefined)?.code].includes(FULL_DATABASE))
    return "The database's disk is full. Free some space."
  if (NO_DATABASE.test(code) || (CUT_OFF.test(code) && syscall)) return 'The database does not answer.'
  return null
}

/**
 * A full disk or a database that is away, in plain words. Null for any other error. Either can strike any operation,
 * so this is asked where errors reach a person. Our other network clients explain their own failures.
 */
export function asOutage(error: unknown): TrialbookError | null {
  const cause = unwrap(error)
  const message = describe(cause)
  return message === null ? null : new TrialbookError('unavailable', message, { cause })
}

/** The error as a person is to be told of it. Null when nobody expected it. */
export function asExpected(error: unknown): TrialbookError | null {
  return isTrialbookError(error) ? error : asOutage(error)
}

/** One line for a warning. It never holds the values of a failed query. */
export function explain(error: unknown): string {
  return asOutage(error)?.message ?? messageOf(unwrap(error))
}

/** Adds to an outage how to go on after it. Any other error is returned as it is. */
export function addOutageAdvice(error: unknown, advice: string): unknown {
  const outage = asOutage(error)
  return outage ? new TrialbookError('unavailable', `${outage.message} ${advice}`, { cause: error }) : error
}
