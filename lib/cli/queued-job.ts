import { setTimeout as sleep } from 'node:timers/promises'
import { countOf } from '@/lib/domain/format'
import type { QueuedRun } from '@/lib/domain/job/queued-run'
import type { SpendCap } from '@/lib/runner/jobs/pinned-inputs'
import { findLackingTrials } from '@/lib/server/launch/lacking-trials'
import { createQueue, type Queue } from '@/lib/server/queue/queue'
import { alreadyRunning } from '@/lib/server/queue/start-run'
import { getJobReport } from '@/lib/store/jobs/get-job'
import { findJob } from '@/lib/store/jobs/job-row'
import type { Store } from '@/lib/store/store'
import { type OutputOptions, printNote, printResult } from './output'
import { formatJobSummary } from './text/job'
import { pageLink } from './text/page-link'
import { withStore } from './with-store'

const POLL_MS = 200

function withQueue(work: (store: Store, queue: Queue) => Promise<void>): Promise<void> {
  return withStore((store) => {
    const queue = createQueue(store)
    return work(store, queue).finally(() => queue.close())
  })
}

/** The queue stays open until the Job has ended, since that is what closes a dead worker's executions. */
export function cancelQueuedJob(jobId: string): Promise<void> {
  return withQueue(async (store, queue) => {
    await queue.cancel(store, jobId)
    while ((await findJob(store, jobId)).queued) await sleep(POLL_MS)
  })
}

/** Does not wait, since there may be no worker yet. Each worker holds its own copy of the eval to the pins. */
export function resumeQueuedJob(
  jobId: string,
  run: QueuedRun,
  { maxSpend, ...options }: OutputOptions & { maxSpend?: SpendCap },
): Promise<void> {
  return withQueue(async (store, queue) => {
    if ((await findJob(store, jobId)).queued) throw alreadyRunning(jobId)
    const { errors, cancelled } = await findLackingTrials(store, jobId)
    const again = [...errors, ...cancelled]
    if (again.length === 0)
      printNote('warning: No Trial needs its Agent to run again, so nothing was queued.')
    else {
      const max_spend_usd = maxSpend === 'none' ? null : (maxSpend ?? run.max_spend_usd)
      await queue.start(store, jobId, { ...run, max_spend_usd, again })
      printNote(`Queued ${countOf(again.length, 'Trial')} for the workers.`)
    }
    const report = await getJobReport(store, jobId)
    printResult(report, options, () => `${formatJobSummary(report)}\n\n${pageLink(`/jobs/${jobId}`)}`)
  })
}
