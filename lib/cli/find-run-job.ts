import { TrialbookError } from '@/lib/domain/errors'
import { assertWasRun } from '@/lib/runner/jobs/pinned-inputs'
import { findJob } from '@/lib/store/jobs/job-row'
import { findQueuedRun } from '@/lib/store/queue/find-queued-run'
import type { Store } from '@/lib/store/store'
import { pageLink } from './text/page-link'

/** The whole id of a Job that Trialbook ran in a Job folder. Any other is refused. */
export async function findRunJobId(store: Store, idOrPrefix: string): Promise<string> {
  const { id, plan } = await findJob(store, idOrPrefix)
  assertWasRun(plan)
  if (!(await findQueuedRun(store, id))) return id
  const problem = `A server started the Job ${id}, so it is cancelled, resumed and rerun on its page.`
  throw new TrialbookError('conflict', `${problem} ${pageLink(`/jobs/${id}`)}`)
}
