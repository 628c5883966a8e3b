import type { Recorder, Step } from '@/lib/domain/recorder'

/** Takes steps from many executions at once, and hands them to a Recorder one at a time, in order. */
export class StepQueue {
  private tail: Promise<void> = Promise.resolve()
  private failure: { error: unknown } | null = null

  /** `onFailure` is told at once when a step cannot be recorded. Later steps are dropped, and `flush` throws. */
  constructor(
    private readonly recorder: Recorder,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  push(step: Step): void {
    this.enqueue(() => this.recorder.record(step))
  }

  /** Await it before making more work, so that a fast Job waits for a slow disk. */
  caughtUp(): Promise<void> {
    return this.tail
  }

  async flush(): Promise<void> {
    this.enqueue(() => this.recorder.flush())
    await this.recorded()
  }

  /** Resolves once the Recorder has taken every step, which it may not have stored yet. */
  async recorded(): Promise<void> {
    await this.tail
    if (this.failure) throw this.failure.error
  }

  private enqueue(work: () => Promise<void>): void {
    this.tail = this.tail.then(async () => {
      if (this.failure) return
      try {
        await work()
      } catch (error) {
        this.failure = { error }
        this.onFailure(error)
      }
    })
  }
}
