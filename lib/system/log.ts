import { format } from 'node:util'
import { type DestinationStream, type Logger, pino } from 'pino'
import { isTrialbookError } from '@/lib/domain/errors'
import { findSecretsInVariables, maskText, RUN_MASK } from '@/lib/domain/secrets'
import { asOutage } from './outage'

export type Log = Pick<Logger, 'info' | 'warn' | 'error'>

interface LoggedError {
  type: string
  message: string
  code?: unknown
  stack?: string[]
  cause?: LoggedError
}

const MAX_CAUSES = 5

/** Only these fields pass: an error may hold a whole request, and a failed query's message lists its values. */
function describeError(error: unknown, depth = 0): LoggedError {
  const outage = asOutage(error)
  if (outage)
    return { type: 'Outage', message: outage.message, code: (outage.cause as { code: unknown }).code }
  if (!(error instanceof Error)) return { type: typeof error, message: String(error) }
  const { name, message, code, stack = '', cause } = error as NodeJS.ErrnoException
  return {
    type: name,
    message: message.replace(/\nparams: [^]*/, ''),
    code,
    // An expected failure says all in its message.
    stack: isTrialbookError(error)
      ? undefined
      : (stack.replace(message, '').match(/(?<=^ +)at .*/gm) ?? undefined),
    cause: cause === undefined || depth === MAX_CAUSES ? undefined : describeError(cause, depth + 1),
  }
}

/** JSON lines, on standard error. An error goes in the field `err`: `log.error({ err }, 'What failed')`. */
export function createLog(destination: DestinationStream = process.stderr): Log {
  const secrets = findSecretsInVariables(process.env)
  return pino(
    {
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: describeError },
    },
    { write: (line) => destination.write(maskText(line, secrets, RUN_MASK)) },
  )
}

/** Next.js and the routes report what they did not expect to the console. */
export function sendConsoleTo(log: Log): void {
  for (const level of ['warn', 'error'] as const) {
    console[level] = (...parts: unknown[]): void => {
      const err = parts.find((part) => part instanceof Error)
      if (err) log[level]({ err }, 'Unexpected error')
      else log[level](format(...parts))
    }
  }
}
