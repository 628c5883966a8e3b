import { type LeakScan, scanForLeaks } from '@/lib/diagnostics/leak-scan'
import type { ExecutionKey } from '@/lib/domain/recorder'
import { streamRecords } from '../episodes/stream-records'
import type { Store } from '../store'
import { findExecution, stopIfAbandoned } from './find-execution'

const MAX_SCANNED_BYTES = 100e6

export async function findLeaks(store: Store, key: ExecutionKey, signal?: AbortSignal): Promise<LeakScan> {
  const { trial, job, task, agent } = (await findExecution(store, key)).detail
  return scanForLeaks({
    task,
    agent,
    isImport: job.plan.origin.kind === 'import',
    readRecords: () =>
      streamRecords(
        store,
        { ...key, trial_id: trial.id },
        { maxBytes: MAX_SCANNED_BYTES, beforeBatch: () => stopIfAbandoned(signal) },
      ),
  })
}
