import strict from 'node:assert/strict'
import { inspect } from 'node:util'
import type { Assert } from '@/lib/contracts/verifier'

interface CountedAssert {
  assert: Assert
  /** How many were attempted, the one that failed included. */
  count(): number
}

/** Node's own message quotes its caller's source line, which would be ours. */
function ok(value: unknown, message?: string): void {
  if (!value) strict.fail(message ?? `Expected a truthy value, but got ${inspect(value)}.`)
}

export function createCountedAssert(): CountedAssert {
  let count = 0
  function counted<Args extends unknown[], Result>(assertion: (...args: Args) => Result) {
    return (...args: Args): Result => {
      count += 1
      return assertion(...args)
    }
  }
  const assert = Object.assign(counted(ok), {
    ok: counted(ok),
    equal: counted(strict.equal),
    notEqual: counted(strict.notEqual),
    deepEqual: counted(strict.deepEqual),
    notDeepEqual: counted(strict.notDeepEqual),
    match: counted(strict.match as Assert['match']),
    doesNotMatch: counted(strict.doesNotMatch as Assert['doesNotMatch']),
    fail: counted<[message?: string], never>(strict.fail),
  })
  return { assert, count: () => count }
}

/** Node, Chai and Vitest name the error; Jest, Playwright and Vitest's added matchers each mark it otherwise. */
export function isAssertionFailure(error: unknown): error is Error {
  if (!(error instanceof Error)) return false
  const names = [error.name, error.constructor.name]
  return names.some((name) => /Assertion|^JestExtendError$/.test(name)) || 'matcherResult' in error
}
