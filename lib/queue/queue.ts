import type { QueuedRun } from '@/lib/domain/job/queued-run'
import { markBlobs } from '@/lib/store/blob-mark'
import { cancelRun } from '@/lib/store/queue/cancel-run'
import { findQueuedRun } from '@/lib/store/queue/find-queued-run'
import { type RunRequest, startRun } from '@/lib/store/queue/start-run'
import type { Store } from '@/lib/store/store'
import type { OpenQueue } from './open-queue'

/** Each call takes a store that is bound to the Job's project, and the Job's whole id. */
export interface Queue {
  /** Has workers play the Job's waiting Trials. It reopens a finished Job, and refuses one that is running. */
  start(store: Store, jobId: string, request: RunRequest): Promise<void>
  /** Returns at once. The Job ends when its workers have cancelled the executions in flight. */
  cancel(store: Store, jobId: string): Promise<void>
  /** How the Job was last queued, or null if it never was. */
  find(store: Store, jobId: string): Promise<QueuedRun | null>
}

interface LazyQueue extends Queue {
  open(): Promise<OpenQueue>
  close(): Promise<void>
}

/** Loads and starts pg-boss only when it is first needed. */
export function createQueue(own: Store): LazyQueue {
  let opening: Promise<OpenQueue> | undefined
  function open(): Promise<OpenQueue> {
    opening ??= import('./open-queue').then(({ openQueue }) => openQueue(own, console.error))
    // The next call tries again.
    opening.catch(() => (opening = undefined))
    return opening
  }
  return {
    open,
    async start(store, jobId, request) {
      await markBlobs(store.blobs)
      await startRun(store, (await open()).messages, jobId, request)
    },
    cancel: async (store, jobId) => cancelRun(store, (await open()).messages, jobId),
    find: findQueuedRun,
    close: async () => (await opening?.catch(() => null))?.close(),
  }
}
