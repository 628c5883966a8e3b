/** The strict assertions of `node:assert`, counted. The first that fails ends the Verifier with a score of 0. */
export interface Assert {
  (value: unknown, message?: string): void
  ok(value: unknown, message?: string): void
  equal(actual: unknown, expected: unknown, message?: string): void
  notEqual(actual: unknown, expected: unknown, message?: string): void
  deepEqual(actual: unknown, expected: unknown, message?: string): void
  notDeepEqual(actual: unknown, expected: unknown, message?: string): void
  /** Fails on anything but text, as `doesNotMatch` does. */
  match(actual: unknown, pattern: RegExp, message?: string): void
  doesNotMatch(actual: unknown, pattern: RegExp, message?: string): void
  fail(message?: string): never
}
