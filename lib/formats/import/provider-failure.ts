import type { FailureCode } from '@/lib/domain/trial/execution'

const PROVIDER_EXCEPTIONS: readonly [RegExp, FailureCode][] = [
  [/RateLimit/, 'rate_limited'],
  [/Authentication/, 'authentication'],
  [/APIConnection|ServiceUnavailable|InternalServer|Overloaded/, 'provider_unavailable'],
  [/APITimeout|litellm\.Timeout/, 'timeout'],
]

/** The Python clients of model providers give their exceptions much the same names. */
export function providerFailureIn(exception: string): FailureCode | null {
  return PROVIDER_EXCEPTIONS.find(([pattern]) => pattern.test(exception))?.[1] ?? null
}
