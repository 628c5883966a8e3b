import { setTimeout as sleep } from 'node:timers/promises'
import { isTrialbookError } from '@/lib/domain/errors'
import { LockedRun } from '@/lib/store/queue/locked-run'
import type { SlotMessages } from '@/lib/store/queue/messages'
import { inTransaction } from '@/lib/store/queue/transaction'
import type { Store } from '@/lib/store/store'

/** Paid work should outlast a database that is away for a moment. */
const RETRY_PAUSES_MS = [500, 2_000, 5_000, 10_000]

interface Change {
  apply(run: LockedRun): unknown
  follow?(run: LockedRun, applied: unknown): unknown
  resolve(result: unknown): void
  reject(error: unknown): void
}

/** Writes a worker's changes to one Job. Those that come while a transaction is under way share the next. */
export class RunWriter {
  private readonly waiting: Change[] = []
  private isWriting = false

  constructor(
    private readonly store: Store,
    private readonly messages: SlotMessages,
    private readonly jobId: string,
  ) {}

  /**
   * Gives null when the Job has left the queue. `follow` runs once all the changes of the transaction are applied,
   * and then gives the result. Both run again if the transaction fails.
   */
  change<Applied, Result = Applied>(
    apply: (run: LockedRun) => Applied | Promise<Applied>,
    follow?: (run: LockedRun, applied: Applied) => Promise<Result>,
  ): Promise<Result | null> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ apply, follow, resolve: resolve as Change['resolve'], reject })
      if (!this.isWriting) void this.writeAll()
    })
  }

  private async writeAll(): Promise<void> {
    this.isWriting = true
    await sleep(0)
    while (this.waiting.length > 0) {
      const changes = this.waiting.splice(0)
      await this.write(changes, RETRY_PAUSES_MS).then(
        (results) => changes.forEach(({ resolve }, index) => resolve(results[index] ?? null)),
        (error) => changes.forEach(({ reject }) => reject(error)),
      )
      await sleep(0)
    }
    this.isWriting = false
  }

  private async write(changes: Change[], [pause, ...pauses]: number[]): Promise<unknown[]> {
    try {
      return await inTransaction(this.store, async (store) => {
        const run = await LockedRun.lock(store, this.messages, this.jobId)
        if (!run) return []
        const results: unknown[] = []
        for (const { apply } of changes) results.push(await apply(run))
        for (const [index, { follow }] of changes.entries())
          if (follow) results[index] = await follow(run, results[index])
        await run.save()
        return results
      })
    } catch (error) {
      if (pause === undefined || isTrialbookError(error)) throw error
      await sleep(pause)
      return this.write(changes, pauses)
    }
  }
}
