import type { Harness, HttpHarnessOptions } from '@/lib/contracts/harness'
import { createHttpHarness } from '@/lib/runner/harnesses/http/harness'

/** A Harness for an agent that runs as a service. */
export function httpHarness<Shared = unknown>(options: HttpHarnessOptions<Shared>): Harness {
  return createHttpHarness(options as HttpHarnessOptions)
}
