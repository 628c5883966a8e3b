import { TrialbookError } from '@/lib/domain/errors'
import type { Store } from '@/lib/store/store'
import { LockedRun } from './locked-run'
import type { Tickets } from './tickets'
import { inTransaction } from './transaction'

export function cancelRun(outer: Store, tickets: Tickets, jobId: string): Promise<void> {
  return inTransaction(outer, async (store) => {
    const run = await LockedRun.lock(store, tickets, jobId)
    if (!run) throw new TrialbookError('conflict', `The Job ${jobId} has already ended, or was never queued.`)
    run.state.halt ??= { ending: 'cancelled', reason: null }
    await run.save()
  })
}
