import type { Database } from '@/db/database'
import type { Store } from './store'

/** As often as a live page asks, so one viewer alone is never given the same answer twice. */
export const POLL_INTERVAL_MS = 1_000

/** By connection or transaction, so that no read waits on one that its own transaction blocks. */
const sharedReads = new WeakMap<Database, Map<string, Promise<unknown>>>()

/**
 * Callers in one project who ask with the same key while a read is under way all get its result, which they must
 * not change. So do those who ask within `keptMs` of its end. A failure is never kept.
 */
export function shareRead<Result>(
  { db, projectId }: Pick<Store, 'db' | 'projectId'>,
  key: readonly (string | number)[],
  read: () => Promise<Result>,
  keptMs = 0,
): Promise<Result> {
  const reads = sharedReads.get(db) ?? new Map<string, Promise<unknown>>()
  sharedReads.set(db, reads)
  const name = JSON.stringify([projectId, ...key])
  const shared = reads.get(name)
  if (shared) return shared as Promise<Result>
  const reading = read()
  reads.set(name, reading)
  const forget = (): void => void reads.delete(name)
  reading.then(() => (keptMs > 0 ? setTimeout(forget, keptMs).unref() : forget()), forget)
  return reading
}
