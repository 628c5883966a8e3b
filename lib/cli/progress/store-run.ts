import { setTimeout as sleep } from 'node:timers/promises'
import { keepingWritten } from '@/lib/formats/job-folder/just-written'
import { readSettings } from '@/lib/system/settings'
import type { RunHooks } from './show-run'
import { storingNotes } from './storing-notes'

/** The next command stores a smaller Job in well under a second. */
const LEAST_TRIALS = 500
/** Long enough that each transaction has many Trials. */
const INTERVAL_MS = 1_000

async function storeUntil(
  ended: AbortSignal,
  jobId: string,
  { signal, onProgress }: RunHooks,
): Promise<void> {
  const [{ openStore }, { FolderSync }] = await Promise.all([
    import('@/lib/store/store'),
    import('@/lib/store/folder-sync'),
  ])
  const store = await openStore(readSettings())
  const sync = new FolderSync(store, () => {})
  const note = storingNotes((message) => onProgress({ type: 'note', message }))
  try {
    for (let isLast = false; !isLast && !signal.aborted;) {
      await sleep(INTERVAL_MS, null, { signal: ended }).catch(() => {})
      isLast = ended.aborted
      await sync.readFolder(jobId, (id, share) => {
        signal.throwIfAborted()
        if (ended.aborted) note(id, share)
      })
    }
  } finally {
    await store.close()
  }
}

/**
 * Reads a large Job's folder into the database while it is written, so that the next command need not wait.
 * A run needs no database, so a failure is left for that command to meet.
 */
export function storing<Result>(
  run: (hooks: RunHooks) => Promise<Result>,
): (hooks: RunHooks) => Promise<Result> {
  return async (hooks) => {
    const ended = new AbortController()
    let stored: Promise<void> | undefined
    try {
      return await run({
        signal: hooks.signal,
        onProgress(progress) {
          hooks.onProgress(progress)
          if (progress.type !== 'planned' || progress.trials < LEAST_TRIALS) return
          const store = (): Promise<void> => storeUntil(ended.signal, progress.job.id, hooks)
          stored = keepingWritten(progress.directory, store).catch(() => {})
        },
      })
    } finally {
      ended.abort()
      await stored
    }
  }
}
