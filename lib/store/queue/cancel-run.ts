import { TrialbookError } from '@/lib/domain/errors'
import type { Store } from '../store'
import { LockedRun } from './locked-run'
import type { SlotMessages } from './messages'
import { inTransaction } from './transaction'

export function cancelRun(outer: Store, messages: SlotMessages, jobId: string): Promise<void> {
  return inTransaction(outer, async (store) => {
    const run = await LockedRun.lock(store, messages, jobId)
    if (!run) throw new TrialbookError('conflict', `The Job ${jobId} has already ended, or was never queued.`)
    run.state.halt ??= { ending: 'cancelled', reason: null }
    await run.save()
  })
}
