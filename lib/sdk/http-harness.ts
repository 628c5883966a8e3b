import { createHttpHarness } from '@/lib/runner/harnesses/http/harness'
import type { Harness } from './harness'

export interface HttpHarnessOptions<Shared = unknown> {
  /** Where each Task is posted. A function gets what the eval's `setup` returned. It enters no pin. */
  url: string | ((shared: Shared) => string)
  /** The environment variable that holds a key, which is sent as `Authorization: Bearer KEY`. */
  keyVariable?: string
  /** More headers, each with the environment variable that holds its value. */
  headerVariables?: Record<string, string>
}

/** A Harness for an agent that runs as a service. */
export function httpHarness<Shared = unknown>(options: HttpHarnessOptions<Shared>): Harness {
  return createHttpHarness(options as HttpHarnessOptions)
}
