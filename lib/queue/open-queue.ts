import { LockedRun } from '@/lib/store/queue/locked-run'
import { SlotMessages } from '@/lib/store/queue/messages'
import { endSilentWorkersTransactions, inTransaction } from '@/lib/store/queue/transaction'
import type { Store } from '@/lib/store/store'
import { repeat } from '@/lib/system/repeat'
import { closeLostExecution } from './executions'

const SWEEP_MS = 2_000

export interface OpenQueue {
  messages: SlotMessages
  close(): Promise<void>
}

/** Closes the execution of one silent worker, or offers its slot again. False when no message was lost. */
function recoverLostMessage(outer: Store, messages: SlotMessages): Promise<boolean> {
  return inTransaction(outer, async (store) => {
    const lost = await messages.takeLost(store.db)
    if (!lost) return false
    const run = await LockedRun.lock({ ...store, projectId: lost.projectId }, messages, lost.jobId)
    const slot = run?.slots.get(lost.id)
    if (slot?.worker_id === null) run?.reoffer(slot)
    else if (run && slot) await closeLostExecution(run, slot)
    await run?.save()
    return true
  })
}

/** Every process that has the queue open also recovers what silent workers left behind. */
export async function openQueue(store: Store, onError: (error: unknown) => void): Promise<OpenQueue> {
  const messages = await SlotMessages.open(store.db, onError)
  async function recover(): Promise<void> {
    while (await recoverLostMessage(store, messages));
  }
  // Apart, since recovery may be waiting for the very lock that the other frees.
  const sweeps = [recover, () => endSilentWorkersTransactions(store)].map((sweep) =>
    repeat(SWEEP_MS, sweep, onError),
  )
  return {
    messages,
    async close() {
      await Promise.all(sweeps.map((end) => end()))
      await messages.close()
    },
  }
}
