import type { QueuedRun } from '@/lib/domain/job/queued-run'
import { DEFAULT_RETRIES, type JobRecord } from '@/lib/runner/jobs/operations'
import { findInputs, type PinnedInputs, settingsOf } from '@/lib/runner/jobs/pinned-inputs'
import { loadTrialStates } from '@/lib/store/jobs/get-job'
import { findJob, isJobLive, type JobRow } from '@/lib/store/jobs/job-row'
import { loadTaskPlans } from '@/lib/store/jobs/load-tasks'
import { findQueuedRun } from '@/lib/store/queue/find-queued-run'
import type { Store } from '@/lib/store/store'
import { findBrokenWithEvidence } from '@/lib/store/trials/find-with-evidence'
import { jobDirectory } from '@/lib/system/settings'
import { mapByName } from '@/lib/values/iterables'

/** How a Job was dispatched. One that was published or imported has neither part, and one that was handed over has both. */
export interface Dispatch {
  /** Its latest run on the queue. Once it has one, the queue plays all its later runs. */
  queued: QueuedRun | null
  /** From its folder in this home. */
  inputs: PinnedInputs | null
}

export type StoredRecord = JobRecord & Dispatch

export async function findDispatch(store: Store, { id, folder_cursor }: JobRow): Promise<Dispatch> {
  const inputs = folder_cursor === null ? null : findInputs(jobDirectory(store.home, id))
  return { queued: await findQueuedRun(store, id), inputs }
}

/** A Job in the store, as the operations read it. */
export async function readStoredRecord(store: Store, idOrPrefix: string): Promise<StoredRecord> {
  const row = await findJob(store, idOrPrefix)
  const { queued, inputs } = await findDispatch(store, row)
  const {
    overrides = {},
    retries = DEFAULT_RETRIES,
    max_spend_usd = null,
  } = queued ?? (inputs && settingsOf(inputs)) ?? {}
  return {
    job: { ...row.plan, name: row.name },
    tasks: mapByName(await loadTaskPlans(store, row.id)),
    trials: await loadTrialStates(store, row.id),
    withEvidence: await findBrokenWithEvidence(store, row.id),
    ending: row.ending,
    isBeingRun: isJobLive(store, row),
    settings: { overrides, retries, max_spend_usd },
    queued,
    inputs,
  }
}
