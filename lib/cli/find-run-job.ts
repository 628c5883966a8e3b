import { TrialbookError } from '@/lib/domain/errors'
import type { QueuedRun } from '@/lib/domain/job/queued-run'
import { assertWasRun } from '@/lib/runner/jobs/pinned-inputs'
import { findJob } from '@/lib/store/jobs/job-row'
import { findQueuedRun } from '@/lib/store/queue/find-queued-run'
import type { Store } from '@/lib/store/store'
import { toLocalJobId } from './hosted/local-ids'
import { pageLink } from './text/page-link'

/** A Job that Trialbook ran, with how it was queued if a server started it. An imported one is refused. */
export async function findRunJob(
  store: Store,
  idOrPrefix: string,
): Promise<{ id: string; queued: QueuedRun | null }> {
  const { id, plan } = await findJob(store, toLocalJobId(store, idOrPrefix))
  assertWasRun(plan)
  return { id, queued: await findQueuedRun(store, id) }
}

/** The whole id of a Job that keeps its code in a Job folder. Any other is refused. */
export async function findRunJobId(store: Store, idOrPrefix: string): Promise<string> {
  const { id, queued } = await findRunJob(store, idOrPrefix)
  if (!queued) return id
  const problem = `A server started the Job ${id} and has its code, so it is rerun on its page.`
  throw new TrialbookError('conflict', `${problem} ${pageLink(`/jobs/${id}`)}`)
}
