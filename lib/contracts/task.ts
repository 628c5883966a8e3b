/** One case of an eval. Its values are stored as JSON. */
export interface Task<Input = unknown, Expected = unknown> {
  /** Unique in the eval. Jobs are compared Task by Task, so keep it stable. */
  name: string
  /**
   * Goes to the Environment or, without one, straight to the Agent. A model gets a list of chat messages, or text
   * with images and PDFs (see `withFiles`), as such, and any other data as JSON.
   */
  input?: Input
  /** The answer key. The Environment and the Verifiers see it; the Agent never does. */
  expected?: Expected
  tags?: readonly string[]
  metadata?: Record<string, unknown>
}

/** A Task as Environments and Verifiers get it: frozen, with every field present. */
export type GivenTask<Input = unknown, Expected = unknown> = Readonly<Required<Task<Input, Expected>>>
