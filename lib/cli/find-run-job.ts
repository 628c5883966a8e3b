import { assertWasRun } from '@/lib/runner/jobs/pinned-inputs'
import { findJob } from '@/lib/store/jobs/job-row'
import type { Store } from '@/lib/store/store'

/** The whole id of a Job that Trialbook ran. An imported one is refused. */
export async function findRunJobId(store: Store, idOrPrefix: string): Promise<string> {
  const { id, plan } = await findJob(store, idOrPrefix)
  assertWasRun(plan)
  return id
}
