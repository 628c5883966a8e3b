import { jobs } from '@/db/schema'
import type { EvalChoices } from '@/lib/domain/job/launch'
import { isJobLive, isRunOfEval, NEWEST_FIRST } from '../jobs/job-row'
import type { Store } from '../store'

const MAX_LISTED = 20

/** Another tool's run has other pins, so nothing of it could be carried over. */
export async function listReusableJobs(store: Store, evalName: string): Promise<EvalChoices['reusable']> {
  const { id, name, created_at, tags, ending, heartbeat_at, runner, queued } = jobs
  const rows = await store.db
    .select({ job: { id, name, created_at, tags }, run: { id, queued, ending, heartbeat_at, runner } })
    .from(jobs)
    .where(isRunOfEval(store, evalName))
    .orderBy(...NEWEST_FIRST)
    .limit(MAX_LISTED)
  return rows.filter(({ run }) => !isJobLive(store, run)).map(({ job }) => job)
}
