import { and, asc, eq, gt } from 'drizzle-orm'
import { trials } from '@/db/schema'
import { PackedMap } from '@/lib/domain/values/packed-map'
import type { TrialState } from '@/lib/domain/trial/trial'
import { totalRun } from '@/lib/results/job-totals'
import type { LazyJobReport } from '@/lib/results/report'
import type { Store } from '../store'
import { reportStates } from './get-job'
import { findJob } from './job-row'

const TRIALS_PER_READ = 1_000

/** The report of a Job that the runner has just ended, in little memory however many Trials it has. */
export async function getRunReport(store: Store, jobId: string): Promise<LazyJobReport> {
  const job = await findJob(store, jobId)
  const states = new PackedMap<TrialState>()
  for (let after: number | undefined = -1; after !== undefined;) {
    const rows: (typeof trials.$inferSelect)[] = await store.db
      .select()
      .from(trials)
      .where(and(eq(trials.job_id, job.id), gt(trials.position, after)))
      .orderBy(asc(trials.position))
      .limit(TRIALS_PER_READ)
    for (const row of rows) states.set(row.id, row)
    after = rows.at(-1)?.position
  }
  return reportStates(store, job, totalRun(job.plan, states.values()), states.values())
}
