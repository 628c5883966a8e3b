import type { Store } from '@/lib/store/store'
import { repeat } from '@/lib/system/repeat'
import { closeLostExecution } from './executions'
import { LockedRun } from './locked-run'
import { Tickets } from './tickets'
import { endSilentWorkersTransactions, inTransaction } from './transaction'

const SWEEP_MS = 2_000

export interface OpenQueue {
  tickets: Tickets
  close(): Promise<void>
}

/** False when there was none. */
function recoverLostTicket(outer: Store, tickets: Tickets): Promise<boolean> {
  return inTransaction(outer, async (store) => {
    const lost = await tickets.takeLost(store.db)
    if (!lost) return false
    const run = await LockedRun.lock({ ...store, projectId: lost.projectId }, tickets, lost.jobId)
    const seat = run?.seats.get(lost.id)
    if (seat?.worker_id === null) run?.reoffer(seat)
    else if (run && seat) await closeLostExecution(run, seat)
    await run?.save()
    return true
  })
}

/** Every process that has the queue open also recovers what silent workers left behind. */
export async function openQueue(store: Store, onError: (error: unknown) => void): Promise<OpenQueue> {
  const tickets = await Tickets.open(store.db, onError)
  async function recover(): Promise<void> {
    while (await recoverLostTicket(store, tickets));
  }
  // Apart, since recovery may be waiting for the very lock that the other frees.
  const sweeps = [recover, () => endSilentWorkersTransactions(store)].map((sweep) =>
    repeat(SWEEP_MS, sweep, onError),
  )
  return {
    tickets,
    async close() {
      await Promise.all(sweeps.map((end) => end()))
      await tickets.close()
    },
  }
}
